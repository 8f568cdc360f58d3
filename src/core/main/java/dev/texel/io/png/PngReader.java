package dev.texel.io.png;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import dev.texel.io.spi.BytePalettes;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.StrictImageReader;
import dev.texel.io.spi.WholeFrameDecoder;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;

/** Reads PNG with the JDK's decoder, after checking the CRCs that it ignores. */
final class PngReader {
    static final int PALETTE = 3;

    private final InputFile input;
    private final PngChunks chunks;

    private PngReader(InputFile input) throws IOException {
        this.input = input;
        this.chunks = new PngChunks(input);
    }

    static Decoder open(InputFile input) throws IOException {
        return new PngReader(input).decoder();
    }

    private Decoder decoder() throws IOException {
        ByteBuffer layout = chunks.first("IHDR");
        if (layout.remaining() != 13) {
            throw input.bad("the file is corrupt: it has no header chunk of 13 bytes");
        }
        int width = input.axis("width", Integer.toUnsignedLong(layout.getInt()));
        int height = input.axis("height", Integer.toUnsignedLong(layout.getInt()));
        int bits = layout.get();
        int colourType = layout.get();
        int bands = bands(colourType, bits);
        requireRoom(width, height, bands * bits);
        Exif exif = Exif.ofBlock(chunks.first("eXIf").array(), width, height);
        List<Palette> palettes = colourType == PALETTE ? List.of(palette()) : List.of();
        ChannelDecoder colours = colourType == PALETTE
                ? new Indexed(palettes.getFirst().colours().size(), stretch(bits))
                : direct(bands, bits);
        Format format = new Format(bits == 16 ? Component.UINT16 : Component.UINT8, colours.channels());
        Header header = Header.of(format, exif.orientation().upright())
                .withAlpha(format.channels() % 2 == 0 ? Alpha.STRAIGHT : Alpha.NONE)
                .withPalettes(palettes)
                .withMetadata(chunks.notes());
        header = chunks.profile().map(header::withProfile).orElse(header);
        if (chunks.isAnimated()) {
            input.leaveUnread("of this animation, only the still picture is read");
        }
        return WholeFrameDecoder.ofFirstPicture(input, exif.addTo(header, chunks.density()), pixels -> {
            chunks.checkTheRest();
            var png = StrictImageReader.ofJdk(ImageIO.getImageReadersByFormatName("png"));
            try (StrictImageReader decoder = new StrictImageReader(input, png, new ImageIoStream(input), _ -> true)) {
                decoder.readInto(new Destination(pixels, exif.orientation(), bands, colours));
            }
        });
    }

    private int bands(int colourType, int bits) throws FileRefusedException {
        boolean whole = bits == 8 || bits == 16;
        boolean narrow = bits == 1 || bits == 2 || bits == 4;
        int bands = switch (colourType) {
            case 0 -> whole || narrow ? 1 : 0;
            case PALETTE -> bits == 8 || narrow ? 1 : 0;
            case 4 -> whole ? 2 : 0;
            case 2 -> whole ? 3 : 0;
            case 6 -> whole ? 4 : 0;
            default -> 0;
        };
        if (bands == 0) {
            throw input.bad("PNG has no colour type %d with %d bits".formatted(colourType, bits));
        }
        return bands;
    }

    private void requireRoom(int width, int height, int pixelBits) throws FileRefusedException {
        double rowBytes = Math.ceil((double) width * pixelBits / 8);
        if (rowBytes * height > (double) chunks.compressedBytes() * InputFile.DEFLATE_RATIO) {
            throw input.bad("the header claims %d x %d pixels, which %,d compressed bytes cannot hold"
                    .formatted(width, height, chunks.compressedBytes()));
        }
        input.rowBytes(rowBytes);
        if ((long) width * height > RasterBridge.MAX_PIXELS) {
            throw input.bad("%d x %d is more than the %,d pixels that a PNG may have: use TIFF or .npy"
                    .formatted(width, height, RasterBridge.MAX_PIXELS));
        }
    }

    /** Turns the samples that the decoder gives, which it has stretched to at least 8 bits, into channels. */
    private sealed interface ChannelDecoder {
        int channels();

        int channel(int[] samples, int channel);
    }

    private record Direct(int channels) implements ChannelDecoder {
        @Override
        public int channel(int[] samples, int channel) {
            return samples[channel];
        }
    }

    private static final class ColourKeyed implements ChannelDecoder {
        private final int[] transparent;

        ColourKeyed(int[] transparent) {
            this.transparent = transparent;
        }

        @Override
        public int channels() {
            return transparent.length + 1;
        }

        @Override
        public int channel(int[] samples, int channel) {
            int bands = transparent.length;
            return channel < bands
                    ? samples[channel]
                    : Arrays.equals(samples, 0, bands, transparent, 0, bands) ? 0 : -1;
        }
    }

    private record Indexed(int colours, int stretch) implements ChannelDecoder {
        @Override
        public int channels() {
            return 1;
        }

        @Override
        public int channel(int[] samples, int channel) {
            int index = samples[0] / stretch;
            if (index >= colours) {
                throw new IllegalArgumentException("one has colour %d of a palette of %d".formatted(index, colours));
            }
            return index;
        }
    }

    private static int stretch(int bits) {
        return bits < 8 ? 255 / ((1 << bits) - 1) : 1;
    }

    private Palette palette() throws FileRefusedException {
        byte[] colours = chunks.first("PLTE").array();
        if (colours.length < 3) {
            throw input.bad("the file is corrupt: it has indices, but no palette");
        }
        return BytePalettes.of(colours, chunks.first("tRNS").array());
    }

    private ChannelDecoder direct(int bands, int bits) {
        ByteBuffer key = chunks.first("tRNS");
        if (bands % 2 == 0 || key.remaining() != 2 * bands) {
            return new Direct(bands);
        }
        int[] transparent = new int[bands];
        Arrays.setAll(transparent, band -> (key.getShort(2 * band) & ((1 << bits) - 1)) * stretch(bits));
        return new ColourKeyed(transparent);
    }

    private static final class Destination extends RasterBridge {
        private final MemorySegment memory;
        private final ExifOrientation orientation;
        private final ChannelDecoder colours;
        private final int stored;
        private final boolean wide;

        Destination(PackedPixels pixels, ExifOrientation orientation, int bands, ChannelDecoder colours) {
            super(dataType(pixels), orientation.width(), orientation.height(), bands);
            this.memory = pixels.memory();
            this.orientation = orientation;
            this.colours = colours;
            this.stored = pixels.format().storedChannels();
            this.wide = dataType(pixels) == DataBuffer.TYPE_USHORT;
        }

        private static int dataType(PackedPixels pixels) {
            return pixels.format().component() == Component.UINT8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT;
        }

        @Override
        public void setPixel(int x, int y, int[] samples) {
            long first = orientation.index(x, y) * stored;
            for (int channel = 0; channel < stored; channel++) {
                int value = channel < colours.channels() ? colours.channel(samples, channel) : 0;
                if (wide) {
                    memory.setAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, first + channel, (short) value);
                } else {
                    memory.set(ValueLayout.JAVA_BYTE, first + channel, (byte) value);
                }
            }
        }
    }
}
