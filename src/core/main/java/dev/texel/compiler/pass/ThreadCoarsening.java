package dev.texel.compiler.pass;

import dev.texel.compiler.analysis.Uniformity;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.Value;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Makes each thread of a program compute a tile of indices. In a whole tile all the fetches come first, so that they
 * are in flight together, and the stores of a row become a few wide ones. A tile on the edge takes its indices one by
 * one.
 *
 * <p>In the result, indices count tiles, and the extents are still those of the untiled space. A thread whose tile lies
 * wholly outside does nothing, so a launch may have more threads than it needs.
 */
public final class ThreadCoarsening {
    private final Program program;
    private final Builder code;
    private final Tile tile;

    private ThreadCoarsening(Program program, Tile tile) {
        int dimensions = program.dimensions();
        this.program = program;
        this.code = new Builder(program);
        this.tile = new Tile(tile.width(), dimensions > 1 ? tile.height() : 1, dimensions > 2 ? tile.depth() : 1);
    }

    /** Returns the body of a tiled program. A tile of one index just adds the test of bounds. */
    public static List<Statement> apply(Program program, Tile tile) {
        ThreadCoarsening pass = new ThreadCoarsening(program, tile);
        return pass.code.nested(pass::emit);
    }

    /** Returns just the code for a tile that lies wholly in the space. */
    public static List<Statement> wholeTile(Program program, Tile tile) {
        ThreadCoarsening pass = new ThreadCoarsening(program, tile);
        return pass.code.nested(() -> pass.emitPlaces(tile.places(), Value::of));
    }

    private void emit() {
        Label done = code.label();
        code.add(new Statement.Block(done, code.nested(() -> {
            code.add(new Statement.If(lies(Reach.WHOLLY), code.nested(() -> {
                if (emitPlaces(tile.places(), Value::of)) {
                    code.add(new Statement.Jump(done));
                }
            })));
            if (tile.places() > 1) {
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
            Value extent = extent(axis);
            Value spare = new Value.Constant(extent.type(), reach == Reach.WHOLLY ? 0 : tile.side(axis) - 1);
            Value tiles = code.apply(Op.SHIFT_RIGHT_UNSIGNED, code.apply(Op.ADD, extent, spare), tile.shift(axis));
            inside = code.apply(Op.AND, inside, code.apply(Op.LESS, program.index(axis), tiles));
        }
        return inside;
    }

    /** Emits all of the tile's places, or one, and tells whether their end can be reached. */
    private boolean emitPlaces(int count, IntFunction<Value> places) {
        int tail = WideStores.tailOf(program);
        List<UnaryOperator<Value>> inputs =
                IntStream.range(0, count).mapToObj(places).map(this::at).toList();
        UnrollAndJam lanes = new UnrollAndJam(program, code, new Uniformity(program, tile), inputs, tail);
        if (!lanes.emit()) {
            return false;
        }
        int row = Math.min(count, tile.width());
        for (int first = 0; first < count; first += row) {
            WideStores.emit(program, tail, lanes.held().subList(first, first + row), code);
        }
        return true;
    }

    private void edge() {
        code.count(Value.of(0), tile.places(), 1, place -> {
            Value inside = Value.TRUE;
            for (int axis = 0; axis < program.dimensions(); axis++) {
                inside = code.apply(Op.AND, inside, code.apply(Op.LESS, index(axis, place), extent(axis)));
            }
            code.add(new Statement.If(inside, code.nested(() -> emitPlaces(1, _ -> place))));
        });
    }

    private Value index(int axis, Value place) {
        Value.Index tiles = program.index(axis);
        Value offset = code.convert(tile.offset(code, place, axis), tiles.type());
        return code.apply(Op.ADD, code.apply(Op.SHIFT_LEFT, tiles, tile.shift(axis)), offset);
    }

    private Value extent(int axis) {
        return new Value.Extent(program.index(axis).type(), axis);
    }

    /** Returns the replacements for the program's indices at one place in the tile. */
    private UnaryOperator<Value> at(Value place) {
        return value -> value instanceof Value.Index index ? index(index.axis(), place) : value;
    }
}
