package dev.texel.kernel.launch;

/** The indices at which a {@link Body} runs. */
public sealed interface Space {
    /** Up to three axes of ints. Those past {@code dimensions} are 1 long, and any may be empty. */
    record Grid(int dimensions, int width, int height, int depth) implements Space {}

    /** One axis of longs. */
    record Range(long count) implements Space {}

    /** The body runs once on the JVM. A compiler takes the indices from the parallel loops in it. */
    record Loops() implements Space {}

    /** Returns the number of calls to the body along an axis. */
    default long extent(int axis) {
        return switch (this) {
            case Grid grid -> axis == 0 ? grid.width() : axis == 1 ? grid.height() : grid.depth();
            case Range range -> axis == 0 ? range.count() : 1;
            case Loops _ -> 1;
        };
    }

    /** Returns the number of calls to the body. */
    default long count() {
        return Math.multiplyExact(extent(0), extent(1) * extent(2));
    }
}
