package dev.texel.compiler.pass;

import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.WorkGroup;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Gives each block of threads its own copy, in local memory, of the small buffers to which a program only adds. A
 * block adds its sums to the real buffers once, at its end. So that this is seldom, each thread takes several tiles,
 * which lie a block apart. Sums of integers are the same in any order.
 */
public final class Privatization extends Rewriter {
    private final Program tiled;
    private final Tile block;
    private final Tile repeats;
    /** For each slot that has a copy, the bytes of local memory before that. */
    private final Map<Integer, Integer> starts = new HashMap<>();

    private final WorkGroup group;
    private Value repeat = Value.of(0);

    /**
     * The bins of one buffer.
     *
     * @param count at least the buffer's length
     */
    public record Bins(int slot, int count) {}

    private Privatization(Program tiled, List<Bins> buffers, Tile block, Tile repeats) {
        this.tiled = tiled;
        this.block = block;
        this.repeats = repeats;
        int bytes = 0;
        for (Bins bins : buffers) {
            starts.put(bins.slot(), bytes);
            bytes += Math.ceilDiv(bins.count() * elementBytes(bins), Long.BYTES) * Long.BYTES;
        }
        this.group = new WorkGroup(block.width(), block.height(), block.depth(), bytes);
    }

    /** Returns the slots that a program adds to, and uses in no other way. */
    public static List<Integer> candidates(Program program) {
        Set<Integer> added = new TreeSet<>();
        Set<Integer> others = new HashSet<>();
        Statement.visit(
                program.body(),
                statement -> statement
                        .accessed()
                        .ifPresent(at -> (statement instanceof Statement.AtomicAdd
                                                && at.memory().isFixed()
                                        ? added
                                        : others)
                                .addAll(at.memory().slots())));
        added.removeAll(others);
        return program.group() == null ? List.copyOf(added) : List.of();
    }

    /** Returns a program of work-groups, whose launch has fewer blocks along each axis by a side of {@code repeats}. */
    public static Program apply(Program tiled, List<Bins> buffers, Tile block, Tile repeats) {
        Privatization pass = new Privatization(tiled, buffers, block, repeats);
        return tiled.inGroups(pass.group, pass.code.nested(() -> pass.emit(buffers)));
    }

    private void emit(List<Bins> buffers) {
        group.clear(code, tiled.index(0));
        code.add(Statement.Barrier.FOR_ALL);
        code.count(Value.of(0), repeats.places(), 1, number -> {
            repeat = number;
            copy(tiled.body());
        });
        code.add(Statement.Barrier.FOR_ALL);
        for (Bins bins : buffers) {
            code.count(group.localIndex(code, tiled.index(0)), bins.count(), group.items(), bin -> flush(bins, bin));
        }
    }

    /** The bins past the buffer's end hold zeros, and so are never added. */
    private void flush(Bins bins, Value bin) {
        Value zero = Value.of(0);
        Location shared = new Location(Pick.of(bins.slot()), bin, zero, zero, zero, elementBytes(bins));
        Value sum = code.let(new Expression.Load(place(shared)));
        Value isZero = code.apply(Op.EQUAL, sum, new Value.Constant(sum.type(), 0));
        code.add(new Statement.If(code.not(isZero), List.of(new Statement.AtomicAdd(shared, sum))));
    }

    private int elementBytes(Bins bins) {
        return tiled.memories().get(bins.slot()).elementBytes();
    }

    @Override
    protected Location place(Location at) {
        Integer start = starts.get(at.memory().first());
        return start == null
                ? at
                : Location.local(
                        code.apply(Op.ADD, code.convert(at.x(), Type.INT), Value.of(start / at.bytes())), at.bytes());
    }

    @Override
    protected Value input(Value value) {
        if (!(value instanceof Value.Index(var type, int axis)) || repeats.side(axis) == 1) {
            return value;
        }
        Value inBlock = code.apply(Op.AND, value, new Value.Constant(type, block.side(axis) - 1));
        Value corner = code.apply(Op.SHIFT_LEFT, code.apply(Op.SUBTRACT, value, inBlock), repeats.shift(axis));
        Value step = code.apply(Op.SHIFT_LEFT, repeats.offset(code, repeat, axis), block.shift(axis));
        return code.apply(Op.ADD, code.apply(Op.ADD, corner, inBlock), code.convert(step, type));
    }
}
