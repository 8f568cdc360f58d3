package dev.texel.compiler.ir;

import java.util.List;
import java.util.function.Consumer;

/**
 * The box of indices that share {@linkplain Location#isLocal local memory} and wait at each {@link Statement.Barrier}.
 * A launch is a whole number of them.
 *
 * @param localBytes a multiple of 8. They start with any contents.
 */
public record WorkGroup(int width, int height, int depth, int localBytes) {
    public static final Value.Index X = new Value.Index(Type.INT, 0);

    public int side(int axis) {
        return axis == 0 ? width : axis == 1 ? height : depth;
    }

    public int items() {
        return width * height * depth;
    }

    /** Emits the place of the running index in its group, in row-major order. */
    public Value localIndex(Builder code) {
        return localIndex(code, X);
    }

    /** Does the same where x may be a long, in which case the group's width must be a power of two. */
    public Value localIndex(Builder code, Value.Index x) {
        Value place = Value.of(0);
        for (int axis = 2; axis >= 0; axis--) {
            Value side = Value.of(side(axis));
            Value index = code.apply(
                    Op.AND,
                    axis == 0 ? code.convert(x, Type.INT) : new Value.Index(Type.INT, axis),
                    Value.of(Integer.MAX_VALUE));
            place = code.apply(Op.ADD, code.apply(Op.MULTIPLY, place, side), code.apply(Op.REMAINDER, index, side));
        }
        return place;
    }

    /** Emits an item's share of clearing the local memory, in a loop of a constant count, which a GPU unrolls. */
    public void clear(Builder code, Value.Index x) {
        int words = localBytes / Long.BYTES;
        int whole = words - words % items();
        Value self = localIndex(code, x);
        Consumer<Value> clear = first -> code.add(new Statement.Store(
                Location.local(code.apply(Op.ADD, self, first), Long.BYTES), List.of(Value.of(0L))));
        if (whole > 0) {
            code.count(Value.of(0), whole, items(), clear);
        }
        if (whole < words) {
            Value hasOneMore = code.apply(Op.LESS, self, Value.of(words - whole));
            code.add(new Statement.If(hasOneMore, code.nested(() -> clear.accept(Value.of(whole)))));
        }
    }

    @Override
    public String toString() {
        return width + " x " + height + " x " + depth;
    }
}
