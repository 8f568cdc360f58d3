package dev.texel.compiler.ir;

/**
 * How many cells of each type an index has in its {@linkplain Location#isPrivate private memory}. They start with any
 * contents, and no result depends on those. So indices that run one after another can use the same.
 */
public record PrivateCells(int ints, int longs) {
    public static final PrivateCells NONE = new PrivateCells(0, 0);

    public int of(Type type) {
        return type.isWide() ? longs : ints;
    }

    public int bytes() {
        return ints * Integer.BYTES + longs * Long.BYTES;
    }

    /** Returns these cells, with at least so many of one type. */
    public PrivateCells atLeast(Type type, int count) {
        return type.isWide()
                ? new PrivateCells(ints, Math.max(longs, count))
                : new PrivateCells(Math.max(ints, count), longs);
    }
}
