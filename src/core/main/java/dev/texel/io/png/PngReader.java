package dev.texel.io.png;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.ImageIoStream;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.StrictImageReader;
import java.awt.image.DataBuffer;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;

/** Reads PNG with the JDK's decoder, after checking the CRCs that it ignores. */
final class PngReader {
    private static final List<String> COLOUR_SPACE = List.of("cICP", "sRGB", "gAMA", "cHRM");
    private static final Set<String> NEEDED = Set.of("IHDR", "PLTE", "tRNS", "iCCP", "eXIf", "acTL");
    private static final int MAX_PROFILE_BYTES = 1 << 24;
    private static final int PALETTE = 3;

    private final InputFile input;
    private final Map<String, PngChunk> chunks = new HashMap<>();
    private long compressedBytes;

    private PngReader(InputFile input) {
        this.input = input;
    }

    static AnnotatedImage read(InputFile input) throws IOException {
        PngReader reader = new PngReader(input);
        reader.readChunks();
        byte[] profile = reader.profile();
        List<PngChunk> colour = COLOUR_SPACE.stream()
                .filter(reader.chunks::containsKey)
                .map(reader.chunks::get)
                .toList();
        if (reader.chunks.containsKey("acTL")) {
            input.warn("of this animation, only the still picture is read");
        }
        return new AnnotatedImage(
                reader.readPixels(), Alpha.STRAIGHT, Optional.ofNullable(profile), List.copyOf(colour));
    }

    private void readChunks() throws IOException {
        long position = PngChunk.SIGNATURE.length();
        CRC32 crc = new CRC32();
        var in = new DataInputStream(new CheckedInputStream(input.stream(position), crc));
        byte[] piece = new byte[1 << 16];
        for (String type = ""; !type.equals("IEND"); ) {
            input.requireBytes(position, 12);
            int length = in.readInt();
            input.requireBytes(position + 12, length);
            crc.reset();
            type = new String(in.readNBytes(4), ISO_8859_1);
            if (NEEDED.contains(type) || COLOUR_SPACE.contains(type)) {
                chunks.putIfAbsent(type, new PngChunk(type, in.readNBytes(length)));
            } else {
                for (int left = length; left > 0; left -= piece.length) {
                    in.readFully(piece, 0, Math.min(left, piece.length));
                }
            }
            if ((int) crc.getValue() != in.readInt()) {
                throw input.bad("the file is corrupt: the chunk at byte %,d fails its checksum".formatted(position));
            }
            compressedBytes += type.equals("IDAT") ? length : 0;
            position += 12L + length;
        }
    }

    /** Returns a chunk's contents, which are empty if it is absent. */
    private ByteBuffer chunk(String type) {
        PngChunk chunk = chunks.get(type);
        return chunk == null ? ByteBuffer.allocate(0) : chunk.data();
    }

    private byte @Nullable [] profile() {
        byte[] data = chunk("iCCP").array();
        if (data.length == 0) {
            return null;
        }
        int start = new String(data, ISO_8859_1).indexOf('\0') + 2;
        try (var in = new InflaterInputStream(new ByteArrayInputStream(data, start, data.length))) {
            byte[] profile = in.readNBytes(MAX_PROFILE_BYTES);
            if (in.read() < 0) {
                return profile;
            }
            input.warn("the colour profile is left out: it is over 16 MiB");
        } catch (IOException _) {
            input.warn("the colour profile is left out: it is corrupt");
        }
        return null;
    }

    private Image readPixels() throws IOException {
        ByteBuffer header = chunk("IHDR");
        if (header.remaining() != 13) {
            throw input.bad("the file is corrupt: it has no header chunk of 13 bytes");
        }
        int width = input.axis("width", Integer.toUnsignedLong(header.getInt()));
        int height = input.axis("height", Integer.toUnsignedLong(header.getInt()));
        int bits = header.get();
        int colourType = header.get();
        int bands = bands(colourType, bits);
        requireRoom(width, height, bands * bits);
        byte[] exif = chunk("eXIf").array();
        var orientation = new ExifOrientation(exif.length == 0 ? 1 : ExifOrientation.codeIn(exif), width, height);
        ChannelDecoder colours = colourType == PALETTE ? palette(bits) : direct(bands, bits);
        Format format = new Format(bits == 16 ? Component.UINT16 : Component.UINT8, colours.channels());
        return input.decode(format, orientation.upright(), pixels -> {
            var png = StrictImageReader.ofJdk(ImageIO.getImageReadersByFormatName("png"));
            try (StrictImageReader decoder = new StrictImageReader(input, png, new ImageIoStream(input), _ -> true)) {
                decoder.readInto(new Destination(pixels, orientation, bands, colours));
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
        if (rowBytes * height > (double) compressedBytes * InputFile.DEFLATE_RATIO) {
            throw input.bad("the header claims %d x %d pixels, which %,d compressed bytes cannot hold"
                    .formatted(width, height, compressedBytes));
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

    private record Indexed(ByteBuffer colours, ByteBuffer alphas, int stretch) implements ChannelDecoder {
        @Override
        public int channels() {
            return alphas.hasRemaining() ? 4 : 3;
        }

        @Override
        public int channel(int[] samples, int channel) {
            int index = samples[0] / stretch;
            if (3 * index + 3 > colours.limit()) {
                throw new IllegalArgumentException(
                        "one has colour %d of a palette of %d".formatted(index, colours.limit() / 3));
            }
            return channel < 3 ? colours.get(3 * index + channel) : index < alphas.limit() ? alphas.get(index) : -1;
        }
    }

    private static int stretch(int bits) {
        return bits < 8 ? 255 / ((1 << bits) - 1) : 1;
    }

    private ChannelDecoder palette(int bits) {
        return new Indexed(chunk("PLTE"), chunk("tRNS"), stretch(bits));
    }

    private ChannelDecoder direct(int bands, int bits) {
        ByteBuffer key = chunk("tRNS");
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
            for (int channel = 0; channel < colours.channels(); channel++) {
                int value = colours.channel(samples, channel);
                if (wide) {
                    memory.setAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, first + channel, (short) value);
                } else {
                    memory.set(ValueLayout.JAVA_BYTE, first + channel, (byte) value);
                }
            }
        }
    }
}
