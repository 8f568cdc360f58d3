package dev.texel.device.cpu;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Interval;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.List;

/** The least and the greatest that some values can be within a tile. One thread uses it, for one launch. */
final class TileIntervals {
    /** The first places are those of the indices. */
    static final int AXES = 3;

    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;

    /** An operation, by the places of its result and of its operands. Those that it lacks repeat the last. */
    record Step(Op op, Type from, Type type, int result, int a, int b, int c) {}

    private final Type indexType;
    private final Step[] varying;
    private final Interval[] intervals;

    /** Works out the values that are the same in every tile. */
    TileIntervals(List<Value> places, List<Step> uniform, List<Step> varying, long[] arguments) {
        long[] bits = places.stream()
                .mapToLong(value -> value instanceof Value.Constant || value instanceof Value.Argument
                        ? Evaluator.uniform(value, arguments)
                        : 0)
                .toArray();
        for (Step s : uniform) {
            bits[s.result] = Evaluator.apply(s.op, s.from, s.type, bits[s.a], bits[s.b], bits[s.c]);
        }
        this.indexType = places.get(X).type();
        this.varying = varying.toArray(Step[]::new);
        this.intervals = new Interval[bits.length];
        for (int place = 0; place < bits.length; place++) {
            intervals[place] = new Interval();
            intervals[place].set(places.get(place).type(), bits[place]);
        }
    }

    /** Finds every interval in one tile. */
    void measure(long x, int y, int z, int width, int height) {
        intervals[X].set(indexType, x, x + width - 1);
        intervals[Y].set(Type.INT, y, y + height - 1L);
        intervals[Z].set(Type.INT, z);
        for (Step s : varying) {
            intervals[s.result].apply(s.op, s.type, intervals[s.a], intervals[s.b], intervals[s.c]);
        }
    }

    /** Tells whether one integer is nowhere above another. */
    boolean isAtMost(int place, int other) {
        return intervals[place].most() <= intervals[other].least();
    }
}
