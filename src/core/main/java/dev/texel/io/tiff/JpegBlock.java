package dev.texel.io.tiff;

import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.StrictImageReader;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Decodes a strip or tile of JPEG. The codec gives its components as they are stored, since it would guess their
 * colour space from the stream, where the page's tags have the truth.
 */
final class JpegBlock {
    private static final int MARKER_BYTES = 2;
    private static final int JFIF_MARKER = 0xffe0;

    private JpegBlock() {}

    static byte[] decode(InputFile input, TiffPage page, int part) throws IOException {
        if (page.planes > 1 && page.colours.photometric() == TiffColours.YCBCR) {
            throw input.bad("JPEG of YCbCr in separate planes is not supported: save it with Deflate");
        }
        byte[] stored = input.bytes(page.offset(part), page.length(part));
        int rows = page.rows(part % page.blocks);
        Raster raster = components(withTables(stored, page), page, rows);
        byte[] samples = (byte[]) raster.getDataElements(0, 0, page.blockWidth, rows, null);
        // A stream that calls itself JFIF is YCbCr, though some writers tag its page as RGB.
        boolean jfif =
                stored.length > 2 * MARKER_BYTES && ByteBuffer.wrap(stored).getChar(MARKER_BYTES) == JFIF_MARKER;
        int photometric = page.colours.photometric();
        if (photometric == TiffColours.YCBCR || (jfif && photometric == TiffColours.RGB && raster.getNumBands() == 3)) {
            toRgb(samples, raster.getNumBands());
        }
        return samples;
    }

    /** Joins the page's tables, less their last marker, to a block, less its first. */
    private static byte[] withTables(byte[] stored, TiffPage page) {
        for (TiffField field : page.codecFields) {
            if (field.code == TiffTag.JPEG_TABLES.code && Math.min(field.bytes.length, stored.length) > MARKER_BYTES) {
                var joined = new ByteArrayOutputStream();
                joined.write(field.bytes, 0, field.bytes.length - MARKER_BYTES);
                joined.write(stored, MARKER_BYTES, stored.length - MARKER_BYTES);
                return joined.toByteArray();
            }
        }
        return stored;
    }

    private static Raster components(byte[] jpeg, TiffPage page, int rows) throws IOException {
        ImageReader reader = StrictImageReader.ofJdk(ImageIO.getImageReadersByFormatName("jpeg"));
        List<String> damage = new ArrayList<>();
        reader.addIIOReadWarningListener((_, warning) -> damage.add(warning));
        try (var stream = new MemoryCacheImageInputStream(new ByteArrayInputStream(jpeg))) {
            reader.setInput(stream, true, true);
            int width = reader.getWidth(0);
            int height = reader.getHeight(0);
            // A last strip may be padded to the height of the others, which can be more than the page's.
            if (width != page.blockWidth || height < rows || height > 2L * page.blockHeight + 16) {
                throw new IOException(
                        "the JPEG is %d x %d, not %d x %d".formatted(width, height, page.blockWidth, rows));
            }
            Raster raster = reader.readRaster(0, null);
            if (!damage.isEmpty()) {
                throw new IOException(damage.getFirst());
            }
            if (raster.getNumBands() != page.colours.samples() / page.planes) {
                throw new IOException("the JPEG has %d components".formatted(raster.getNumBands()));
            }
            return raster;
        } catch (RuntimeException e) {
            throw new IOException("the JPEG cannot be decoded", e);
        } finally {
            reader.dispose();
        }
    }

    /** JFIF's formula, with coefficients of 16 fractional bits. */
    private static void toRgb(byte[] samples, int stride) {
        int half = 1 << 15;
        for (int at = 0; at < samples.length; at += stride) {
            int luma = samples[at] & 0xff;
            int blue = (samples[at + 1] & 0xff) - 128;
            int red = (samples[at + 2] & 0xff) - 128;
            samples[at] = (byte) Math.clamp(luma + ((91_881 * red + half) >> 16), 0, 0xff);
            samples[at + 1] = (byte) Math.clamp(luma + ((half - 22_554 * blue - 46_802 * red) >> 16), 0, 0xff);
            samples[at + 2] = (byte) Math.clamp(luma + ((116_130 * blue + half) >> 16), 0, 0xff);
        }
    }
}
