package dev.texel.compiler.ir;

/** A box whose sides are powers of two. Its places are numbered in row-major order. */
public record Tile(int width, int height, int depth) {
    public static final Tile ONE = new Tile(1, 1, 1);

    public Tile {
        if (Integer.bitCount(width) != 1 || Integer.bitCount(height) != 1 || Integer.bitCount(depth) != 1) {
            throw new IllegalArgumentException(
                    "the sides of a tile are powers of two, not %d, %d and %d".formatted(width, height, depth));
        }
    }

    public Tile(int width, int height) {
        this(width, height, 1);
    }

    public int side(int axis) {
        return axis == 0 ? width : axis == 1 ? height : depth;
    }

    /** Returns the logarithm of a side, as the count of a shift. */
    public Value shift(int axis) {
        return Value.of(Integer.numberOfTrailingZeros(side(axis)));
    }

    public int places() {
        return width * height * depth;
    }

    public Tile withSide(int axis, int side) {
        return new Tile(axis == 0 ? side : width, axis == 1 ? side : height, axis == 2 ? side : depth);
    }

    /** Emits how far along an axis a place lies. */
    public Value offset(Builder code, Value place, int axis) {
        int before = axis == 0 ? 1 : axis == 1 ? width : width * height;
        Value shifted = code.apply(Op.SHIFT_RIGHT, place, Value.of(Integer.numberOfTrailingZeros(before)));
        return code.apply(Op.AND, shifted, Value.of(side(axis) - 1));
    }

    @Override
    public String toString() {
        return width + "x" + height + (depth > 1 ? "x" + depth : "");
    }
}
