package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import dev.texel.io.spi.UnreadMetadata;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** ImageJ's two private tags: one has a table of kinds and then their blocks of bytes, and the other their lengths. */
final class ImageJMetadata {
    static final int INFO = 0x696e666f;
    static final int LABELS = 0x6c61626c;
    static final int RANGES = 0x72616e67;
    static final int LUTS = 0x6c757473;
    static final int PROPERTIES = 0x70726f70;

    private static final int MAGIC = 0x494a494a;

    private final Map<Integer, List<ByteBuffer>> blocks = new LinkedHashMap<>();

    /** Reads the blocks. Like ImageJ, it takes tags that are not laid out as they should be to have none. */
    static ImageJMetadata of(TiffDirectory tags) throws IOException {
        ImageJMetadata metadata = new ImageJMetadata();
        long[] lengths = tags.numbers(TiffTag.IMAGEJ_BYTE_COUNTS);
        ByteBuffer bytes = ByteBuffer.wrap(tags.bytes(TiffTag.IMAGEJ_METADATA)).order(tags.order);
        if (lengths.length == 0
                || lengths[0] < Integer.BYTES
                || Arrays.stream(lengths).anyMatch(length -> length < 0)
                || Arrays.stream(lengths).asDoubleStream().sum() > bytes.capacity()
                || bytes.getInt() != MAGIC) {
            return metadata;
        }
        int start = (int) lengths[0];
        for (int block = 1; bytes.position() + 2 * Integer.BYTES <= lengths[0]; ) {
            int kind = bytes.getInt();
            for (int count = bytes.getInt(); count > 0 && block < lengths.length; count--) {
                int length = (int) lengths[block++];
                metadata.add(kind, bytes.slice(start, length).order(tags.order));
                start += length;
            }
        }
        return metadata;
    }

    void add(int kind, ByteBuffer block) {
        blocks.computeIfAbsent(kind, _ -> new ArrayList<>()).add(block);
    }

    void addTexts(int kind, List<String> texts) {
        texts.forEach(text -> add(kind, ByteBuffer.wrap(text.getBytes(UTF_16LE))));
    }

    List<TiffField> fields() {
        if (blocks.isEmpty()) {
            return List.of();
        }
        ByteBuffer table = ByteBuffer.allocate(Integer.BYTES * (1 + 2 * blocks.size()));
        table.order(TiffField.ORDER).putInt(MAGIC);
        blocks.forEach((kind, list) -> table.putInt(kind).putInt(list.size()));
        List<ByteBuffer> all = Stream.concat(
                        Stream.of(table), blocks.values().stream().flatMap(List::stream))
                .toList();
        long[] lengths = all.stream().mapToLong(ByteBuffer::capacity).toArray();
        ByteBuffer bytes =
                ByteBuffer.allocate(Math.toIntExact(Arrays.stream(lengths).sum()));
        all.forEach(block -> bytes.put(block.clear()));
        return List.of(
                TiffField.longs(TiffTag.IMAGEJ_BYTE_COUNTS, lengths),
                new TiffField(TiffTag.IMAGEJ_METADATA.code, TiffField.BYTE, bytes.array()));
    }

    Header describe(Header plain, ImageJDescription description) {
        List<String> labels = texts(LABELS);
        List<String> names = channelNames(labels, plain);
        Header header = plain.withNames(Dimension.CHANNEL, names);
        List<Palette> luts = luts();
        if (luts.size() == header.length(Dimension.CHANNEL) && header.format().channels() == 1) {
            boolean grey = luts.stream().allMatch(ColourMaps.ramp(ColourMaps.WHITE)::equals);
            header = header.withPalettes(grey ? List.of() : luts);
        }
        header = header.plus(new ImageJDisplay(
                description.select("mode|loop|fps"), description.select("min|max"), ranges(), header));
        var notes = new ImageJNotes(
                texts(INFO),
                texts(PROPERTIES),
                names.isEmpty() ? labels : List.of(),
                description.otherCalibration(),
                header);
        header = notes.isEmpty() ? header : header.plus(notes);
        boolean drawn = !List.of(INFO, LABELS, RANGES, LUTS, PROPERTIES).containsAll(blocks.keySet());
        return drawn ? header.plus(new UnreadMetadata("ImageJ's selection and overlay")) : header;
    }

    /** ImageJ has a label for each plane, and no names. A line that all planes of a channel share is its name. */
    private static List<String> channelNames(List<String> labels, Header header) {
        int channels = header.length(Dimension.CHANNEL);
        int depth = header.size().depth();
        if (labels.size() != (long) depth * header.frames() && (channels == 1 || labels.size() != channels)) {
            return List.of();
        }
        List<String> names = IntStream.range(0, channels)
                .mapToObj(channel -> labels.get(labels.size() == channels ? channel : (int) header.plane(channel, 0)))
                .toList();
        boolean shared = labels.size() == channels
                || IntStream.range(0, labels.size())
                        .allMatch(i -> labels.get((int) header.plane(i / depth, i % depth))
                                .equals(names.get(i / depth % channels)));
        boolean says = !String.join("", names).isEmpty()
                && (channels > 1 || !names.getFirst().contains("\n"));
        return shared && says ? names : List.of();
    }

    private List<ByteBuffer> blocks(int kind) {
        return blocks.getOrDefault(kind, List.of());
    }

    private List<String> texts(int kind) {
        return blocks(kind).stream()
                .map(block -> (block.order().equals(ByteOrder.BIG_ENDIAN) ? UTF_16BE : UTF_16LE)
                        .decode(block.duplicate())
                        .toString())
                .toList();
    }

    private List<Palette> luts() {
        List<Palette> luts = new ArrayList<>();
        for (ByteBuffer block : blocks(LUTS)) {
            byte[] lut = new byte[3 * ColourMaps.LUT_SIZE];
            if (block.capacity() == lut.length) {
                block.get(0, lut);
                luts.add(ColourMaps.ofLut(lut));
            }
        }
        return luts;
    }

    private List<Double> ranges() {
        return blocks(RANGES).stream()
                .flatMap(block -> IntStream.range(0, block.capacity() / Double.BYTES)
                        .mapToObj(i -> block.getDouble(i * Double.BYTES)))
                .toList();
    }
}
