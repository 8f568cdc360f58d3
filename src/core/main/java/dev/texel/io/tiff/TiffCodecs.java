package dev.texel.io.tiff;

import com.twelvemonkeys.imageio.plugins.tiff.BigTIFFImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.StrictImageReader;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.regex.Pattern;
import javax.imageio.spi.ImageReaderSpi;

/** Reads the pages of a TIFF that are JPEG, fax or YCbCr, with TwelveMonkeys. Each passes through the heap. */
final class TiffCodecs implements AutoCloseable {
    private static final Pattern DAMAGE = Pattern.compile("(?i)corrupt|truncat|premature|EOI|EOF|required");

    private final InputFile input;
    private final ImageIoStream stream;
    private final StrictImageReader decoder;

    TiffCodecs(InputFile input) throws IOException {
        ImageReaderSpi kind = input.startsWith("II+", "MM\0+") ? new BigTIFFImageReaderSpi() : new TIFFImageReaderSpi();
        this.input = input;
        this.stream = new ImageIoStream(input);
        this.decoder = new StrictImageReader(
                input, kind.createReaderInstance(), stream, DAMAGE.asPredicate().negate());
    }

    void read(TiffPage page, PackedPixels slice) throws IOException {
        TiffColours colours = page.colours;
        boolean fax = page.compression == TiffCompression.FAX;
        boolean mapped = colours.photometric == TiffColours.PALETTE || colours.photometric == TiffColours.CMYK;
        if (mapped || colours.stored.isSigned() || (fax ? colours.bits * colours.samples != 1 : colours.bits != 8)) {
            throw input.bad("fax must be black and white, and JPEG or YCbCr 8-bit grey or RGB: save it with Deflate");
        }
        if (page.compression == TiffCompression.JPEG && (page.planes > 1 || colours.samples == 2)) {
            throw input.bad("JPEG in separate planes, or of grey with alpha, is not supported: save it with Deflate");
        }
        int width = page.orientation.width();
        int height = page.orientation.height();
        if ((double) width * height * colours.samples > InputFile.MAX_LENGTH) {
            throw input.bad("a JPEG, fax or YCbCr page may have 2 GiB of samples at most: save it with Deflate");
        }
        decoder.trustSizes(stream);
        // A target in no special colour space keeps the codec from converting to the file's profile.
        BufferedImage image = decoder.read(
                page.index,
                fax
                        ? null
                        : RasterBridge.plainImage(Raster.createInterleavedRaster(
                                DataBuffer.TYPE_BYTE, width, height, colours.samples, null)));
        byte[] row = new byte[width * colours.samples];
        for (int y = 0; y < height; y++) {
            image.getRaster().getDataElements(0, y, width, 1, row);
            for (int x = 0; x < width && image.getColorModel() instanceof IndexColorModel greys; x++) {
                row[x] = (byte) greys.getRed(row[x]);
            }
            slice.put(row, width, page.orientation.index(0, y), page.orientation.step());
        }
    }

    @Override
    public void close() {
        decoder.close();
    }
}
