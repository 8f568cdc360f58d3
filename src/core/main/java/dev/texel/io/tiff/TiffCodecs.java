package dev.texel.io.tiff;

import com.twelvemonkeys.imageio.plugins.tiff.TIFFImageReaderSpi;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.StrictImageReader;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Unpacks the strips and tiles that are JPEG, fax or YCbCr. Each passes through the heap.
 *
 * <p>TwelveMonkeys decodes whole pages only, so it is given a small file that has one block. Plain samples never go to
 * it, since its version 3.15 clamps floats to 0..1, drops the second of two planes, and fails on 12-bit tiles.
 */
final class TiffCodecs {
    private static final Pattern DAMAGE = Pattern.compile("(?i:corrupt|truncat|premature|required)|EOI|EOF");
    private static final List<TiffTag> SETTINGS = List.of(
            TiffTag.BITS_PER_SAMPLE,
            TiffTag.COMPRESSION,
            TiffTag.FILL_ORDER,
            TiffTag.SAMPLES_PER_PIXEL,
            TiffTag.PLANAR_CONFIGURATION,
            TiffTag.T4_OPTIONS,
            TiffTag.T6_OPTIONS,
            TiffTag.PREDICTOR,
            TiffTag.JPEG_TABLES,
            TiffTag.YCBCR_COEFFICIENTS,
            TiffTag.YCBCR_SUBSAMPLING,
            TiffTag.YCBCR_POSITIONING,
            TiffTag.REFERENCE_BLACK_WHITE);

    private TiffCodecs() {}

    /** Returns the tags that say how a page's blocks are coded, or throws if no codec takes them. */
    static List<TiffField> fields(TiffDirectory tags, TiffColours colours, TiffCompression compression)
            throws IOException {
        boolean fax = compression == TiffCompression.FAX;
        if (colours.stored().isSigned() || (fax ? colours.bits() * colours.samples() != 1 : colours.bits() != 8)) {
            throw tags.input.bad("fax must be black and white, and JPEG or YCbCr have 8 bits: save it with Deflate");
        }
        List<TiffField> fields = new ArrayList<>();
        for (TiffTag tag : SETTINGS) {
            tags.field(tag.code).ifPresent(fields::add);
        }
        return List.copyOf(fields);
    }

    /** Returns the rows of a part, as they would be if they were not packed. YCbCr becomes RGB. */
    static InputStream decode(InputFile input, TiffPage page, int part) throws IOException {
        int block = part % page.blocks;
        double bytes = page.colours.rowBytes(page.blockWidth) * page.blockHeight;
        input.requireWithinLimit("a strip or tile", bytes);
        if (bytes > InputFile.MAX_LENGTH) {
            throw input.bad("a JPEG, fax or YCbCr strip may have 2 GiB of samples at most: save it with Deflate");
        }
        if (page.compression == TiffCompression.JPEG) {
            return new ByteArrayInputStream(JpegBlock.decode(input, page, part));
        }
        byte[] file =
                page.compression == TiffCompression.OLD_JPEG ? startingAt(page, input) : fileOf(page, block, input);
        Raster raster = read(InputFile.of(file, input.settings()), page, page.rows(block));
        if (page.planes == 1) {
            return new ByteArrayInputStream(((DataBufferByte) raster.getDataBuffer()).getData());
        }
        int[] band = {part / page.blocks};
        Raster plane = raster.createChild(0, 0, raster.getWidth(), raster.getHeight(), 0, 0, band);
        return new ByteArrayInputStream(
                (byte[]) plane.getDataElements(0, 0, plane.getWidth(), plane.getHeight(), null));
    }

    private static Raster read(InputFile file, TiffPage page, int rows) throws IOException {
        ImageIoStream stream = new ImageIoStream(file);
        try (var decoder = new StrictImageReader(
                file,
                new TIFFImageReaderSpi().createReaderInstance(),
                stream,
                DAMAGE.asPredicate().negate())) {
            decoder.trustSizes(stream);
            if (page.compression == TiffCompression.FAX) {
                return decoder.read(0, null).getRaster();
            }
            // A target in no special colour space keeps the codec from converting to the file's profile.
            var target = Raster.createInterleavedRaster(
                    DataBuffer.TYPE_BYTE, page.blockWidth, rows, page.colours.samples(), null);
            return decoder.read(0, RasterBridge.plainImage(target)).getRaster();
        }
    }

    /** The first kind of JPEG has its tables anywhere in the file, so the codec gets it all, with this page first. */
    private static byte[] startingAt(TiffPage page, InputFile input) throws IOException {
        byte[] file = input.bytes(0, input.size());
        ByteBuffer.wrap(file).order(page.order).putInt(Integer.BYTES, (int) page.position);
        return file;
    }

    private static byte[] fileOf(TiffPage page, int block, InputFile input) throws IOException {
        var file = new ByteArrayOutputStream();
        var writer = new DirectoryWriter(file, Integer.BYTES);
        writer.writeHeader();
        long[] lengths = IntStream.range(0, page.planes)
                .mapToLong(plane -> page.length(plane * page.blocks + block))
                .toArray();
        long[] offsets = new long[page.planes];
        long start = writer.position() + writer.size(directory(page, block, offsets, lengths));
        for (int plane = 0; plane < page.planes; start += lengths[plane++]) {
            offsets[plane] = start;
        }
        writer.writeDirectory(directory(page, block, offsets, lengths), 0);
        for (int plane = 0; plane < page.planes; plane++) {
            file.write(input.bytes(page.offset(plane * page.blocks + block), lengths[plane]));
        }
        return file.toByteArray();
    }

    private static List<TiffField> directory(TiffPage page, int block, long[] offsets, long[] lengths) {
        boolean fax = page.compression == TiffCompression.FAX;
        List<TiffField> fields = new ArrayList<>(page.codecFields);
        fields.add(TiffField.longs(TiffTag.WIDTH, page.blockWidth));
        fields.add(TiffField.longs(TiffTag.HEIGHT, page.rows(block)));
        fields.add(TiffField.longs(TiffTag.ROWS_PER_STRIP, page.rows(block)));
        fields.add(TiffField.shorts(TiffTag.PHOTOMETRIC, fax ? TiffColours.BLACK_IS_ZERO : TiffColours.YCBCR));
        fields.add(TiffField.longs(TiffTag.STRIP_OFFSETS, offsets));
        fields.add(TiffField.longs(TiffTag.STRIP_BYTE_COUNTS, lengths));
        return fields;
    }
}
