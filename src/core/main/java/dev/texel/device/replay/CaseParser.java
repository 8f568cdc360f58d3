package dev.texel.device.replay;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.texture.Address;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.UnitState;
import dev.texel.texture.unit.View;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Reads one case, from the line after its name. The format is in docs/internals/texture-unit.md. */
final class CaseParser {
    private static final int MOST_VALUES = 1 << 28;
    private static final int MOST_PROBES = 1 << 24;
    private static final List<String> COLUMNS = List.of("x", "y", "z", "layer", "lod");
    private static final List<String> OPS = List.of("tex", "lod", "gather0", "gather1", "gather2", "gather3");

    private static final Map<String, Shape> SHAPES = Map.of(
            "1d", Shape.PLAIN_1D,
            "2d", Shape.PLAIN_2D,
            "3d", Shape.PLAIN_3D,
            "1dlayered", Shape.LAYERED_1D,
            "2dlayered", Shape.LAYERED_2D,
            "cube", Shape.CUBE,
            "cubelayered", Shape.LAYERED_CUBE,
            "pitch2d", Shape.PLAIN_2D,
            "linear", Shape.LINEAR);

    private static final Map<String, Component> COMPONENTS = Map.of(
            "f32", Component.FLOAT32,
            "f16", Component.FLOAT16,
            "u8", Component.UINT8,
            "s8", Component.INT8,
            "u16", Component.UINT16,
            "s16", Component.INT16,
            "u32", Component.UINT32,
            "s32", Component.INT32);

    private static final Map<String, Address> ADDRESSES =
            Map.of("wrap", Address.WRAP, "clamp", Address.CLAMP, "mirror", Address.MIRROR, "border", Address.BORDER);

    private final VectorFileLines lines;
    private FetchKind fetchKind = FetchKind.TEX;

    CaseParser(VectorFileLines lines) {
        this.lines = lines;
    }

    RecordedCase parse(String name) throws IOException {
        String shapeName = lines.value("shape");
        Shape shape = named(shapeName, SHAPES);
        boolean pointer = shape == Shape.LINEAR || shapeName.equals("pitch2d");
        Size size = size(shape);
        int levelCount = lines.decimal(lines.value("levels"), 0, pointer ? 0 : mostLevels(shape, size));
        Backing array = levelCount > 0 ? Backing.MIPMAPPED_ARRAY : Backing.ARRAY;
        Backing backing = pointer ? Backing.POINTER : array;
        List<Size> levels = IntStream.range(0, Math.max(levelCount, 1))
                .mapToObj(level -> level(shape, size, level))
                .toList();
        Component component = named(lines.value("format"), COMPONENTS);
        Format format = new Format(component, 1 << lines.choice(lines.value("channels"), List.of("1", "2", "4")));
        UnitState state = state(shape, backing, component);
        List<Integer> texels = texels(levels.stream().mapToLong(Size::count).sum() * format.channels());
        List<Probe> probes = probes(fetchKind.isGather() ? 4 : format.channels());
        return new RecordedCase(name, shape, backing, format, levels, state, fetchKind, texels, probes);
    }

    private <T> T named(String word, Map<String, T> choices) throws IOException {
        lines.choice(word, List.copyOf(new TreeSet<>(choices.keySet())));
        return Objects.requireNonNull(choices.get(word));
    }

    private Size size(Shape shape) throws IOException {
        List<String> words = lines.values("size", 3);
        boolean deep = shape.isLayered() || shape.coordinates() > 2;
        int width = lines.decimal(words.get(0), 1, shape == Shape.LINEAR ? MOST_VALUES : View.LONGEST_AXIS);
        int height = lines.decimal(words.get(1), 1, shape.coordinates() > 1 ? View.LONGEST_AXIS : 1);
        int depth = lines.decimal(words.get(2), 1, deep ? View.LONGEST_AXIS : 1);
        if (shape.isCube() && (width != height || depth % 6 != 0 || (depth > 6 && !shape.isLayered()))) {
            throw lines.unexpected("square faces, six for each cube", String.join(" ", words));
        }
        return Size.of(width, height, depth);
    }

    private static int mostLevels(Shape shape, Size size) {
        int sides = size.width() | size.height() | (shape == Shape.PLAIN_3D ? size.depth() : 0);
        return Integer.SIZE - Integer.numberOfLeadingZeros(sides);
    }

    private static Size level(Shape shape, Size size, int level) {
        int width = Math.max(size.width() >> level, 1);
        int height = Math.max(size.height() >> level, 1);
        return switch (shape) {
            case LAYERED_1D -> Size.of(width, size.depth());
            case PLAIN_3D -> Size.of(width, height, Math.max(size.depth() >> level, 1));
            default -> Size.of(width, height, size.depth());
        };
    }

    /** Reads the sampler's state. The line {@code op} lies among its lines, so this sets {@link #fetchKind} too. */
    private UnitState state(Shape shape, Backing backing, Component component) throws IOException {
        boolean readNormalized = lines.flag("read_normalized");
        if (readNormalized && !component.isScaled()) {
            throw lines.error("only 8- and 16-bit integers have the normalized read mode");
        }
        boolean srgb = lines.flag("srgb");
        boolean normalized = lines.flag("normalized");
        boolean linear = lines.flag("linear");
        if (linear && !readNormalized && !component.isFloat()) {
            throw lines.error("integers in element read mode cannot be filtered");
        }
        List<String> modes = lines.values("address", 3);
        Address x = named(modes.get(0), ADDRESSES);
        Address y = named(modes.get(1), ADDRESSES);
        Address z = named(modes.get(2), ADDRESSES);
        Float4 border = border();
        fetchKind = readFetchKind(shape, backing);
        return new UnitState(
                readNormalized,
                srgb,
                normalized,
                linear,
                x,
                y,
                z,
                border,
                lines.flag("mip_linear"),
                lines.flag("trilinear_opt"),
                lines.flag("seamless"),
                lines.hexFloat(lines.value("bias")),
                lines.hexFloat(lines.value("min_lod")),
                lines.hexFloat(lines.value("max_lod")));
    }

    private Float4 border() throws IOException {
        List<String> words = lines.values("border", 4);
        return new Float4(
                lines.hexFloat(words.get(0)),
                lines.hexFloat(words.get(1)),
                lines.hexFloat(words.get(2)),
                lines.hexFloat(words.get(3)));
    }

    private FetchKind readFetchKind(Shape shape, Backing backing) throws IOException {
        int unlessLinear = shape == Shape.PLAIN_2D && backing == Backing.ARRAY ? OPS.size() : 2;
        int index = lines.choice(lines.value("op"), OPS.subList(0, shape == Shape.LINEAR ? 1 : unlessLinear));
        return shape == Shape.LINEAR
                ? FetchKind.FETCH
                : FetchKind.valueOf(OPS.get(index).toUpperCase(Locale.ROOT));
    }

    private List<Integer> texels(long expected) throws IOException {
        List<String> header = lines.values("texels", 2);
        int count = lines.decimal(header.get(0), 1, MOST_VALUES);
        if (count != expected) {
            throw lines.error("this texture holds %d values, not %d".formatted(expected, count));
        }
        int period = lines.decimal(header.get(1), 1, count);
        List<String> words = lines.next("the texels");
        if (words.size() != period) {
            throw lines.error("expected %d texel values, but found %d".formatted(period, words.size()));
        }
        List<Integer> values = new ArrayList<>();
        for (String word : words) {
            values.add(lines.hex(word));
        }
        return values;
    }

    private List<Probe> probes(int results) throws IOException {
        List<String> header = lines.next("\"probes\"");
        if (header.size() < 3 || !header.getFirst().equals("probes")) {
            throw lines.unexpected("\"probes\", their number and their columns", String.join(" ", header));
        }
        int count = lines.decimal(header.get(1), 0, MOST_PROBES);
        List<Integer> columns = new ArrayList<>();
        for (String column : header.subList(2, header.size())) {
            columns.add(lines.choice(column, COLUMNS));
        }
        List<Probe> probes = new ArrayList<>();
        while (probes.size() < count) {
            probes.add(probe(lines.next("a probe"), columns, results));
        }
        return probes;
    }

    private Probe probe(List<String> words, List<Integer> columns, int results) throws IOException {
        int arrow = columns.size();
        if (words.size() != arrow + 1 + results || !words.get(arrow).equals("->")) {
            throw lines.unexpected(
                    "%d inputs, \"->\" and %d results".formatted(arrow, results), String.join(" ", words));
        }
        int[] in = new int[COLUMNS.size()];
        for (int i = 0; i < arrow; i++) {
            in[columns.get(i)] = lines.hex(words.get(i));
        }
        int[] out = new int[4];
        for (int i = 0; i < results; i++) {
            out[i] = lines.hex(words.get(arrow + 1 + i));
        }
        return new Probe(lines.number(), in[0], in[1], in[2], in[3], in[4], new Int4(out[0], out[1], out[2], out[3]));
    }
}
