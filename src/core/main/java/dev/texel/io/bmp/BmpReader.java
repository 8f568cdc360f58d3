package dev.texel.io.bmp;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import dev.texel.data.Size;
import dev.texel.io.spi.AwtPixels;
import dev.texel.io.spi.BytePalettes;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.PixelDensity;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.StrictImageReader;
import dev.texel.io.spi.WholeFrameDecoder;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/**
 * Reads BMP with the JDK's decoder. That is given the plainest header that fits, so that it neither parses a profile
 * nor opens a file that the header names. The colours are interpreted here, since it overlooks some alpha.
 */
final class BmpReader {
    // Positions in the file.
    private static final int PIXELS_AT = 10;
    private static final int INFO = 14;
    private static final int MASKS = 54;
    private static final int COLOUR_SPACE = 70;
    private static final int PROFILE = 126;

    // The lengths of the header's versions.
    private static final int OS2 = 12;
    private static final int WINDOWS = 40;
    private static final int WITH_ALPHA = 56;
    private static final int WITH_PROFILE = 124;
    private static final Set<Integer> VERSIONS = Set.of(OS2, WINDOWS, 52, WITH_ALPHA, 64, 108, WITH_PROFILE);

    // Kinds of compression.
    private static final int NONE = 0;
    private static final int RLE8 = 1;
    private static final int RLE4 = 2;
    private static final int BIT_FIELDS = 3;
    private static final int ALPHA_BIT_FIELDS = 6;

    /** {@code MBED}: the profile is in the file. */
    private static final int EMBEDDED = 0x4d424544;

    private final InputFile input;
    private final ByteBuffer head;
    private final int version;
    private final int width;
    private final int height;
    private final boolean topDown;
    private final int bits;
    private final int compression;
    private final long pixelsAt;

    static boolean recognizes(InputFile input) throws IOException {
        return input.startsWith("BM")
                && input.size() >= INFO + OS2
                && VERSIONS.contains(littleEndian(input.bytes(INFO, 4)).getInt());
    }

    BmpReader(InputFile input) throws IOException {
        this.input = input;
        head = littleEndian(
                Arrays.copyOf(input.bytes(0, Math.min(input.size(), INFO + WITH_PROFILE)), INFO + WITH_PROFILE));
        version = head.getInt(INFO);
        long rows = version == OS2 ? head.getChar(20) : head.getInt(22);
        width = input.axis("width", version == OS2 ? head.getChar(18) : head.getInt(18));
        height = input.axis("height", Math.abs(rows));
        topDown = rows < 0;
        bits = head.getChar(version == OS2 ? 24 : 28);
        compression = version == OS2 ? NONE : head.getInt(30);
        pixelsAt = Integer.toUnsignedLong(head.getInt(PIXELS_AT));
        input.requireBytes(INFO + version, (double) pixelsAt - INFO - version);
    }

    Decoder decoder() throws IOException {
        requireDecodable();
        Header header = Header.of(bits <= 8 ? Format.GREY8 : Format.RGB8, Size.of(width, height));
        if (bits <= 8) {
            header = BytePalettes.addUnlessGrey(header, palette());
        } else if (bits != 24) {
            Header masked = AwtPixels.header(
                    new BufferedImage(masks(), masks().createCompatibleWritableRaster(1, 1), false, null));
            header = masked.withSize(header.size());
        }
        if (version == WITH_PROFILE && head.getInt(COLOUR_SPACE) == EMBEDDED) {
            header = header.withProfile(input.bytes((long) INFO + head.getInt(PROFILE), head.getInt(PROFILE + 4)));
        }
        header = PixelDensity.of(head.getInt(38), head.getInt(42), PixelDensity.METRE)
                .filter(_ -> version != OS2)
                .map(density -> density.unrounded().geometry(upright()))
                .map(header::withGeometry)
                .orElse(header);
        return WholeFrameDecoder.ofFirstPicture(input, header, this::decode);
    }

    private void requireDecodable() throws FileRefusedException {
        boolean known = switch (compression) {
            case NONE -> Set.of(1, 4, 8, 16, 24, 32).contains(bits);
            case RLE8 -> bits == 8;
            case RLE4 -> bits == 4;
            case BIT_FIELDS, ALPHA_BIT_FIELDS -> bits == 16 || bits == 32;
            default -> false;
        };
        if (!known) {
            throw input.bad("BMP with %d bits and the compression %d is not supported: convert it to PNG"
                    .formatted(bits, compression));
        }
        double bytes = Math.ceil((double) width * bits / 32) * 4 * height;
        if (isRunLength()) {
            input.requireBytes(pixelsAt, (double) Integer.toUnsignedLong(head.getInt(34)));
            WholeFrameDecoder.requirePlausible(input, width, height, 128);
        } else {
            input.requireBytes(pixelsAt, bytes);
        }
        if (bytes > InputFile.MAX_LENGTH || (long) width * height > RasterBridge.MAX_PIXELS) {
            throw input.bad("%d x %d pixels are too many for a BMP: use TIFF or .npy".formatted(width, height));
        }
        input.rowBytes(8.0 * width);
    }

    private boolean isRunLength() {
        return compression == RLE8 || compression == RLE4;
    }

    /** Has every colour that the bits can name. Those that the file lacks are black, as Windows shows them. */
    private Palette palette() throws IOException {
        int size = version == OS2 ? 3 : 4;
        int used = version == OS2 || head.getInt(46) <= 0 ? 256 : head.getInt(46);
        int count = (int) Math.min((pixelsAt - INFO - version) / size, Math.min(used, 1 << bits));
        if (count == 0) {
            throw input.bad("the file is corrupt: it has indices, but no palette");
        }
        ByteBuffer table = littleEndian(Arrays.copyOf(input.bytes(INFO + version, (long) count * size), 4 << bits));
        return BytePalettes.of(IntStream.range(0, 1 << bits)
                .map(i -> 0xff000000 | table.getInt(i * size))
                .toArray());
    }

    /** Returns where the channels lie within 16 or 32 bits. */
    private DirectColorModel masks() throws FileRefusedException {
        if (compression == NONE) {
            return bits == 16
                    ? new DirectColorModel(16, 0x7c00, 0x3e0, 0x1f)
                    : new DirectColorModel(
                            32,
                            0xff0000,
                            0xff00,
                            0xff,
                            version >= WITH_ALPHA ? head.getInt(MASKS + 12) & 0xff000000 : 0);
        }
        int alpha = version >= WITH_ALPHA || compression == ALPHA_BIT_FIELDS ? head.getInt(MASKS + 12) : 0;
        int[] masks = {head.getInt(MASKS), head.getInt(MASKS + 4), head.getInt(MASKS + 8), alpha};
        if (IntStream.range(0, 4).anyMatch(i -> !isField(masks[i]) || (masks[i] == 0 && i < 3))
                || Arrays.stream(masks).map(Integer::bitCount).sum() > bits) {
            throw input.bad("the file is corrupt: its channels are not runs of up to 16 bits within a pixel");
        }
        return new DirectColorModel(bits, masks[0], masks[1], masks[2], alpha);
    }

    private boolean isField(int mask) {
        int run = mask >>> Integer.numberOfTrailingZeros(mask);
        return (run & (run + 1)) == 0 && Integer.bitCount(run) <= 16 && Integer.toUnsignedLong(mask) < 1L << bits;
    }

    private void decode(PackedPixels pixels) throws IOException {
        var bmp = StrictImageReader.ofJdk(ImageIO.getImageReadersByFormatName("bmp"));
        var stream = new ImageIoStream(input, plainHeader(), pixelsAt, input.size());
        try (var decoder = new StrictImageReader(input, bmp, stream, _ -> false)) {
            BufferedImage image = decoder.read(0, null);
            if (bits == 16 || bits == 32) {
                DirectColorModel model = masks();
                DataBuffer data = image.getRaster().getDataBuffer();
                image = new BufferedImage(
                        model,
                        Raster.createPackedRaster(data, width, height, width, model.getMasks(), null),
                        false,
                        null);
            }
            AwtPixels.copy(image, pixels, upright());
        }
    }

    /** The palette is all black, since the decoder would take one of greys for no palette. */
    private byte[] plainHeader() {
        int length = INFO + WINDOWS + (bits <= 8 ? 4 << bits : 0);
        int pixelBytes = (int) Math.min(input.size() - pixelsAt, Integer.MAX_VALUE);
        ByteBuffer plain = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        plain.putShort(head.getShort(0));
        plain.putInt(length + pixelBytes).putInt(0).putInt(length);
        plain.putInt(WINDOWS).putInt(width).putInt(height).putShort((short) 1).putShort((short) bits);
        return plain.putInt(isRunLength() ? compression : NONE)
                .putInt(isRunLength() ? pixelBytes : 0)
                .array();
    }

    /** The decoder is told that the rows run upwards, so those that run downwards come from it mirrored. */
    private ExifOrientation upright() {
        return new ExifOrientation(topDown ? 4 : 1, width, height);
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
