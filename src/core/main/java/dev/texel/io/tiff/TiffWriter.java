package dev.texel.io.tiff;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.SampleRow;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/**
 * Writes uncompressed TIFF, with a page for each slice, and BigTIFF where that would pass 4 GiB. ImageIO's writers
 * take pages from the heap, and no raster there holds float16 or int64. The file has the header, the profile, every
 * page's samples end to end, and then the directories.
 */
final class TiffWriter {
    private static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;
    private static final int STRIP_BYTES = 1 << 18;
    private static final int PROFILE_START = 16;

    private final AnnotatedImage picture;
    private final byte[] profile;
    private final int word;
    private final long rowBytes;
    private final long pageBytes;
    private final int stripRows;
    private final long samplesStart;
    private final long directoriesStart;

    /** A tag's values, of one of {@link TiffDirectory}'s types. */
    private static final class TagValues {
        final int type;
        final long[] numbers;

        TagValues(int type, long... numbers) {
            this.type = type;
            this.numbers = numbers;
        }

        int size() {
            return type == TiffDirectory.SHORT ? 2 : type == TiffDirectory.LONG ? 4 : 8;
        }

        byte[] bytes() {
            byte[] bytes = new byte[numbers.length * size()];
            SampleRow row = new SampleRow(bytes, size(), ORDER);
            for (int i = 0; i < numbers.length; i++) {
                row.set(i, numbers[i]);
            }
            return bytes;
        }
    }

    /** Makes a writer whose positions have {@code word} bytes: 4, or 8 for BigTIFF. */
    TiffWriter(AnnotatedImage picture, int word) {
        Image image = picture.image();
        this.picture = picture;
        this.profile = picture.profile().orElse(new byte[0]);
        this.word = word;
        this.rowBytes = (long) image.width() * PackedPixels.packedBytes(image.format());
        this.pageBytes = rowBytes * image.height();
        this.stripRows = Math.clamp(STRIP_BYTES / rowBytes, 1, image.height());
        this.samplesStart = aligned(PROFILE_START + (long) profile.length);
        this.directoriesStart = aligned(samplesStart + pageBytes * image.depth());
    }

    static void write(AnnotatedImage picture, OutputFile output) throws IOException {
        TiffWriter classic = new TiffWriter(picture, Integer.BYTES);
        long size = classic.directoriesStart + (long) picture.image().depth() * classic.directory(0, 0).length;
        (size < 1L << 32 ? classic : new TiffWriter(picture, Long.BYTES)).writeTo(output);
    }

    private static long aligned(long position) {
        return (position + 7) & -8;
    }

    void writeTo(OutputFile output) throws IOException {
        Image image = picture.image();
        output.print(word == Long.BYTES ? "II+\0\b\0\0\0" : "II*\0");
        output.write(ByteBuffer.allocate(PROFILE_START - word)
                .order(ORDER)
                .putLong(directoriesStart)
                .array());
        output.write(Arrays.copyOf(profile, (int) samplesStart - PROFILE_START));
        PackedPixels.read(image, pixels -> pixels.writeTo(output, ORDER));
        output.write(new byte[(int) (directoriesStart - samplesStart - pageBytes * image.depth())]);
        long position = directoriesStart;
        for (int z = 0; z < image.depth(); z++) {
            byte[] directory = directory(z, position);
            output.write(directory);
            position += directory.length;
        }
    }

    private Map<TiffTag, TagValues> tags(int z) {
        Image image = picture.image();
        Format format = image.format();
        long[] offsets = new long[Math.ceilDiv(image.height(), stripRows)];
        long[] lengths = new long[offsets.length];
        Arrays.setAll(offsets, strip -> samplesStart + z * pageBytes + rowBytes * stripRows * strip);
        Arrays.setAll(lengths, strip -> rowBytes * Math.min(stripRows, image.height() - stripRows * strip));
        int positions = word == Long.BYTES ? TiffDirectory.LONG8 : TiffDirectory.LONG;
        Map<TiffTag, TagValues> tags = new EnumMap<>(TiffTag.class);
        tags.put(TiffTag.WIDTH, new TagValues(TiffDirectory.LONG, image.width()));
        tags.put(TiffTag.HEIGHT, new TagValues(TiffDirectory.LONG, image.height()));
        tags.put(
                TiffTag.BITS_PER_SAMPLE,
                shorts(format.channels(), 8 * format.component().bytes()));
        tags.put(TiffTag.COMPRESSION, shorts(1, 1));
        tags.put(TiffTag.PHOTOMETRIC, shorts(1, format.channels() < 3 ? TiffColours.BLACK_IS_ZERO : TiffColours.RGB));
        tags.put(TiffTag.STRIP_OFFSETS, new TagValues(positions, offsets));
        tags.put(TiffTag.SAMPLES_PER_PIXEL, shorts(1, format.channels()));
        tags.put(TiffTag.ROWS_PER_STRIP, new TagValues(TiffDirectory.LONG, stripRows));
        tags.put(TiffTag.STRIP_BYTE_COUNTS, new TagValues(positions, lengths));
        tags.put(TiffTag.PLANAR_CONFIGURATION, shorts(1, 1));
        tags.put(TiffTag.SAMPLE_FORMAT, shorts(format.channels(), TiffColours.sampleFormat(format.component())));
        if (format.channels() % 2 == 0) {
            tags.put(TiffTag.EXTRA_SAMPLES, shorts(1, TiffColours.EXTRA_SAMPLES.indexOf(picture.alpha())));
        }
        return tags;
    }

    private static TagValues shorts(int count, int value) {
        long[] numbers = new long[count];
        Arrays.fill(numbers, value);
        return new TagValues(TiffDirectory.SHORT, numbers);
    }

    /** Returns a page's directory, followed by the values that do not fit in it. */
    private byte[] directory(int z, long position) {
        Map<TiffTag, TagValues> tags = tags(z);
        boolean hasProfile = profile.length > word;
        int count = tags.size() + (hasProfile ? 1 : 0);
        int countBytes = word == Long.BYTES ? Long.BYTES : Short.BYTES;
        int end = countBytes + count * (4 + 2 * word) + word;
        int spilled = tags.values().stream()
                .mapToInt(values -> values.numbers.length * values.size())
                .filter(length -> length > word)
                .sum();
        ByteBuffer bytes = ByteBuffer.allocate(end + spilled).order(ORDER);
        bytes.putShort((short) count).position(countBytes);
        for (var tag : tags.entrySet()) {
            TagValues values = tag.getValue();
            byte[] stored = values.bytes();
            putWord(bytes.putShort((short) tag.getKey().code).putShort((short) values.type), values.numbers.length);
            if (stored.length <= word) {
                bytes.put(Arrays.copyOf(stored, word));
            } else {
                putWord(bytes.put(end, stored), position + end);
                end += stored.length;
            }
        }
        if (hasProfile) {
            putWord(
                    bytes.putShort((short) TiffTag.ICC_PROFILE.code).putShort((short) TiffDirectory.UNDEFINED),
                    profile.length);
            putWord(bytes, PROFILE_START);
        }
        putWord(bytes, z + 1 < picture.image().depth() ? position + end : 0);
        return bytes.array();
    }

    private void putWord(ByteBuffer bytes, long value) {
        if (word == Long.BYTES) {
            bytes.putLong(value);
        } else {
            bytes.putInt((int) value);
        }
    }
}
