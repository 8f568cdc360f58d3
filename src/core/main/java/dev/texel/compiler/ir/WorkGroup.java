package dev.texel.compiler.ir;

/**
 * The box of indices that share {@linkplain Location#isLocal local memory} and wait at each {@link Statement.Barrier}.
 * A launch is a whole number of them.
 *
 * @param localBytes a multiple of 8. They start with any contents.
 */
public record WorkGroup(int width, int height, int depth, int localBytes) {
    public int side(int axis) {
        return axis == 0 ? width : axis == 1 ? height : depth;
    }

    public int items() {
        return width * height * depth;
    }

    /** Emits the place of the running index in its group, in row-major order. */
    public Value localIndex(Builder code) {
        Value place = Value.of(0);
        for (int axis = 2; axis >= 0; axis--) {
            Value side = Value.of(side(axis));
            Value index = code.apply(Op.AND, new Value.Index(Type.INT, axis), Value.of(Integer.MAX_VALUE));
            place = code.apply(Op.ADD, code.apply(Op.MULTIPLY, place, side), code.apply(Op.REMAINDER, index, side));
        }
        return place;
    }

    @Override
    public String toString() {
        return width + " x " + height + " x " + depth;
    }
}
