package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Makes each thread of a program compute a tile of indices. In a whole tile all the fetches come first, so that they
 * are in flight together, and the stores of a row become a few wide ones. A tile on the edge takes its indices one by
 * one.
 *
 * <p>In the result, indices 0 and 1 count tiles, and the extents are still those of the untiled space. A thread whose
 * tile lies wholly outside does nothing, so a launch may have more threads than it needs.
 */
public final class ThreadCoarsening {
    private final Program program;
    private final Builder code;
    private final int width;
    private final int height;

    private ThreadCoarsening(Program program, int width, int height) {
        this.program = program;
        this.code = new Builder(program);
        this.width = width;
        this.height = height;
    }

    /** Returns the body of a tiled program. The sides are powers of two; 1 by 1 just adds the test of bounds. */
    public static List<Statement> apply(Program program, int width, int height) {
        if (Integer.bitCount(width) != 1 || Integer.bitCount(height) != 1) {
            throw new IllegalArgumentException(
                    "the sides of a tile are powers of two, not " + width + " and " + height);
        }
        ThreadCoarsening pass = new ThreadCoarsening(program, width, height);
        return pass.code.nested(pass::emit);
    }

    private void emit() {
        Label done = code.label();
        code.add(new Statement.Block(done, code.nested(() -> {
            code.add(new Statement.If(lies(Reach.WHOLLY), code.nested(() -> {
                if (whole()) {
                    code.add(new Statement.Jump(done));
                }
            })));
            if (width * height > 1) {
                code.add(new Statement.If(lies(Reach.PARTLY), code.nested(this::edge)));
            }
        })));
    }

    private enum Reach {
        WHOLLY,
        PARTLY
    }

    /** Returns whether the tile lies wholly, or partly, in the space. It counts in tiles, which cannot overflow. */
    private Value lies(Reach reach) {
        Value inside = Value.TRUE;
        for (int axis = 0; axis < program.dimensions(); axis++) {
            Value shift = Value.of(Integer.numberOfTrailingZeros(side(axis)));
            Value extent = extent(axis);
            Value rounded = reach == Reach.WHOLLY ? extent : code.apply(Op.ADD, extent, constant(axis, side(axis) - 1));
            Value tiles = code.apply(Op.SHIFT_RIGHT_UNSIGNED, rounded, shift);
            inside = code.apply(Op.AND, inside, code.apply(Op.LESS, program.index(axis), tiles));
        }
        return inside;
    }

    /** Emits a whole tile, and tells whether its end can be reached. */
    private boolean whole() {
        int tail = WideStores.tailOf(program);
        List<UnaryOperator<Value>> inputs = IntStream.range(0, width * rows())
                .mapToObj(place -> at(constant(0, place % width), Value.of(place / width)))
                .toList();
        UnrollAndJam tile = new UnrollAndJam(program, code, inputs, tail);
        if (!tile.emit()) {
            return false;
        }
        for (int row = 0; row < rows(); row++) {
            WideStores.emit(program, tail, tile.held().subList(row * width, (row + 1) * width), code);
        }
        return true;
    }

    private void edge() {
        Variable counter = code.variable(Type.INT);
        Label again = code.label();
        code.add(new Statement.Assign(counter, Value.of(0)));
        code.add(new Statement.Loop(again, code.nested(() -> {
            Value place = code.read(counter);
            Value x = code.convert(code.apply(Op.AND, place, Value.of(width - 1)), program.indexType());
            Value y = code.apply(Op.SHIFT_RIGHT, place, Value.of(Integer.numberOfTrailingZeros(width)));
            Value inside = isInside(0, x);
            inside = program.dimensions() > 1 ? code.apply(Op.AND, inside, isInside(1, y)) : inside;
            UnrollAndJam one = new UnrollAndJam(program, code, List.of(at(x, y)), Integer.MAX_VALUE);
            code.add(new Statement.If(inside, code.nested(one::emit)));
            Value next = code.apply(Op.ADD, place, Value.of(1));
            code.add(new Statement.Assign(counter, next));
            code.add(new Statement.If(
                    code.apply(Op.LESS, next, Value.of(width * rows())), List.of(new Statement.Jump(again))));
        })));
    }

    private Value isInside(int axis, Value offset) {
        return code.apply(Op.LESS, index(axis, offset), extent(axis));
    }

    private Value index(int axis, Value offset) {
        Value shift = Value.of(Integer.numberOfTrailingZeros(side(axis)));
        return code.apply(Op.ADD, code.apply(Op.SHIFT_LEFT, program.index(axis), shift), offset);
    }

    private int rows() {
        return program.dimensions() > 1 ? height : 1;
    }

    private int side(int axis) {
        return axis == 0 ? width : axis == 1 ? height : 1;
    }

    private Value extent(int axis) {
        return new Value.Extent(program.index(axis).type(), axis);
    }

    private Value constant(int axis, int value) {
        return new Value.Constant(program.index(axis).type(), value);
    }

    /** Returns the replacements for the program's indices at one place in the tile. */
    private UnaryOperator<Value> at(Value x, Value y) {
        List<Value> offsets = List.of(x, y, Value.of(0));
        return value -> value instanceof Value.Index index ? index(index.axis(), offsets.get(index.axis())) : value;
    }
}
