package dev.texel.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which of a file's slices and frames a result has, and whether its numbers still have the file's range. Operations
 * note it in a header's metadata, and writers ask it what a file's other notes, such as the labels of its slices, now
 * belong to. A header with no other metadata needs none, and gets none.
 *
 * {@snippet :
 * try (ImageFile stack = Images.open(Path.of("embryo.tif"))) {
 *     List<Integer> lastToFirst = Lineage.slices(stack.header(), Warp.flip(stack, Axis.Z).header());
 * }
 * }
 */
public final class Lineage implements Metadata {
    private static final Lineage UNTOUCHED = new Lineage(Map.of(), true);
    private static final char Z = 'Z';

    /** By the letter of the axis. */
    private final Map<Character, Run> runs;

    private final boolean keepsRange;

    /** Some of the {@code whole} points that an axis had in the file. It has none if they are not known. */
    private record Run(int whole, int first, int step, int count) {
        static Run all(int length) {
            return new Run(length, 0, 1, length);
        }

        Run part(int from, int direction, int length) {
            long last = from + direction * (length - 1L);
            boolean within = Math.abs(direction) == 1 && Math.min(from, last) >= 0 && Math.max(from, last) < count;
            return within ? new Run(whole, first + from * step, step * direction, length) : new Run(whole, 0, 1, 0);
        }
    }

    private Lineage(Map<Character, Run> runs, boolean keepsRange) {
        this.runs = runs;
        this.keepsRange = keepsRange;
    }

    /** Returns the original's index for each of a result's slices, or no indices if they are not known. */
    public static List<Integer> slices(Header original, Header result) {
        return of(result).indices(Z, original.size().depth(), result.size().depth());
    }

    /** Does as {@link #slices} for the points of a dimension. */
    public static List<Integer> points(Header original, Header result, Dimension dimension) {
        return of(result).indices(dimension.letter(), original.length(dimension), result.length(dimension));
    }

    /** Tells whether a range that suited the file's values, such as a display's, suits a result's. */
    public static boolean keepsRange(Header result) {
        return of(result).keepsRange;
    }

    /**
     * Returns a result's header with the note that its slice z is the source's {@code first + step * z}. Any step but
     * 1 and -1 says that its slices are new ones.
     */
    public static Header withSlices(Header source, Header result, int first, int step) {
        return withRun(
                result, Z, source.size().depth(), first, step, result.size().depth());
    }

    /** Returns a result's header with the note that its points along a dimension start at one of the source's. */
    public static Header withPoints(Header source, Header result, Dimension dimension, int first) {
        return withRun(result, dimension.letter(), source.length(dimension), first, 1, result.length(dimension));
    }

    /** Returns a result's header with the note that its values have a range of their own, as a sum's have. */
    public static Header withNewRange(Header result) {
        return new Lineage(of(result).runs, false).in(result);
    }

    private static Lineage of(Header header) {
        return header.metadata(Lineage.class).orElse(UNTOUCHED);
    }

    private List<Integer> indices(char axis, int whole, int count) {
        Run run = runs.getOrDefault(axis, Run.all(whole));
        return run.whole() == whole && run.count() == count
                ? IntStream.range(0, count)
                        .mapToObj(i -> run.first() + i * run.step())
                        .toList()
                : List.of();
    }

    private static Header withRun(Header result, char axis, int before, int first, int step, int count) {
        Lineage old = of(result);
        Run run = old.runs.getOrDefault(axis, Run.all(before));
        Run part = run.part(first, run.count() == before ? step : 0, count);
        Map<Character, Run> runs = new HashMap<>(old.runs);
        runs.compute(axis, (_, _) -> part.equals(Run.all(part.whole())) ? null : part);
        return new Lineage(Map.copyOf(runs), old.keepsRange).in(result);
    }

    private Header in(Header header) {
        List<Metadata> others = header.metadata().stream()
                .filter(entry -> !(entry instanceof Lineage))
                .toList();
        return header.withMetadata(
                others.isEmpty() || equals(UNTOUCHED)
                        ? others
                        : Stream.concat(others.stream(), Stream.of(this)).toList());
    }

    @Override
    public String name() {
        return "which of the input's planes these are";
    }

    @Override
    public Role role() {
        return Role.HINT;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Lineage that && runs.equals(that.runs) && keepsRange == that.keepsRange;
    }

    @Override
    public int hashCode() {
        return 31 * runs.hashCode() + Boolean.hashCode(keepsRange);
    }
}
