package dev.texel.io.gif;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.BytePalettes;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.StrictImageReader;
import dev.texel.io.spi.WholeFrameDecoder;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;

/** Reads the indices of a GIF's first picture with the JDK's decoder, and lays them on the file's screen. */
final class GifReader {
    /** A code of 12 bits stands for at most 4,096 pixels. */
    private static final int PIXELS_PER_BYTE = 2731;

    private final InputFile input;
    private final GifBlocks blocks;
    private final Region frame;
    private final Size size;
    private final Palette palette;

    GifReader(InputFile input) throws IOException {
        this.input = input;
        blocks = new GifBlocks(input);
        frame = blocks.frame;
        // Browsers let the screen grow to hold the first picture.
        size = Size.of(
                Math.max(blocks.screenWidth, frame.x() + frame.width()),
                Math.max(blocks.screenHeight, frame.y() + frame.height()));
        if (blocks.colours.length == 0) {
            throw input.bad("it has indices, but no palette");
        }
        byte[] opacities = new byte[blocks.transparent + 1];
        Arrays.fill(opacities, 0, Math.max(0, blocks.transparent), (byte) 0xff);
        palette = BytePalettes.of(
                Arrays.copyOf(blocks.colours, Math.max(blocks.colours.length, 3 * opacities.length)), opacities);
    }

    Decoder decoder() throws IOException {
        input.requireBytes(blocks.start, (double) frame.count() / PIXELS_PER_BYTE);
        WholeFrameDecoder.requirePlausible(input, size.width(), size.height(), PIXELS_PER_BYTE);
        if (frame.count() > RasterBridge.MAX_PIXELS) {
            throw input.bad("%s pixels are too many for a GIF: use TIFF or .npy".formatted(size));
        }
        Header header = BytePalettes.addUnlessGrey(Header.of(Format.GREY8, size), palette)
                .withMetadata(List.copyOf(blocks.notes));
        header = blocks.profile.length > 0 ? header.withProfile(blocks.profile) : header;
        double widthOfPixel = blocks.aspect == 0 ? 1 : (blocks.aspect + 15) / 64.0;
        header = widthOfPixel == 1 ? header : header.withGeometry(Geometry.ofSpacing(1, 1 / widthOfPixel, 1, ""));
        if (blocks.animated) {
            input.leaveUnread("of this animation, only the first picture is read");
        }
        return WholeFrameDecoder.ofFirstPicture(input, header, this::decode);
    }

    private void decode(PackedPixels pixels) throws IOException {
        int around = blocks.transparent >= 0 ? blocks.transparent : blocks.background;
        pixels.memory().fill((byte) (around < palette.colours().size() ? around : 0));
        // A screen with a palette of two colours, which only keeps the decoder from warning that there is none.
        byte[] screen = Arrays.copyOf("GIF89a\1\0\1\0\200".getBytes(ISO_8859_1), 19);
        var gif = StrictImageReader.ofJdk(ImageIO.getImageReadersByFormatName("gif"));
        var rows = new Rows(pixels);
        try (var decoder = new StrictImageReader(
                input, gif, new ImageIoStream(input, screen, blocks.start, blocks.end), _ -> false)) {
            decoder.readInto(rows);
        }
        if (rows.count < frame.height()) {
            throw input.bad(
                    "the file is cut off or corrupt: it has %d of %d rows".formatted(rows.count, frame.height()));
        }
    }

    private final class Rows extends RasterBridge {
        private final PackedPixels pixels;
        int count;

        Rows(PackedPixels pixels) {
            super(DataBuffer.TYPE_BYTE, frame.width(), frame.height(), 1);
            this.pixels = pixels;
        }

        @Override
        public void setDataElements(int x, int y, int w, int h, Object elements) {
            byte[] row = (byte[]) elements;
            int colours = palette.colours().size();
            for (byte index : row) {
                if ((index & 0xff) >= colours) {
                    throw new IllegalArgumentException(
                            "one has colour %d of a palette of %d".formatted(index & 0xff, colours));
                }
            }
            pixels.put(row, w, (long) (frame.y() + y) * size.width() + frame.x(), 1);
            count++;
        }
    }
}
