package dev.texel.device.cpu;

import dev.texel.compiler.ir.Evaluator;
import dev.texel.compiler.ir.Interval;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.util.Arrays;
import java.util.List;

/** The least and the greatest that some values can be within a tile. One thread uses it, and it allocates nothing once made. */
final class TileIntervals {
    /** The first places are those of the indices. */
    static final int AXES = 3;

    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;

    /** An operation, by the places of its result and of its operands. Those that it lacks repeat the last. */
    record Formula(Op op, Type from, Type type, int result, int a, int b, int c) {}

    private final Value[] places;
    private final Formula[] uniform;
    private final Formula[] varying;
    private final Interval[] intervals;

    TileIntervals(List<Value> places, List<Formula> uniform, List<Formula> varying) {
        this.places = places.toArray(Value[]::new);
        this.uniform = uniform.toArray(Formula[]::new);
        this.varying = varying.toArray(Formula[]::new);
        this.intervals = new Interval[places.size()];
        Arrays.setAll(intervals, _ -> new Interval());
    }

    /** Works out the values that are the same in every tile of a launch. */
    void bind(long[] arguments) {
        for (int place = 0; place < places.length; place++) {
            if (places[place] instanceof Value.Constant || places[place] instanceof Value.Argument) {
                intervals[place].set(places[place].type(), Evaluator.uniform(places[place], arguments));
            }
        }
        for (Formula f : uniform) {
            long bits = Evaluator.apply(
                    f.op, f.from, f.type, intervals[f.a].least(), intervals[f.b].least(), intervals[f.c].least());
            intervals[f.result].set(f.type, bits);
        }
    }

    /** Finds every interval in one tile. */
    void measure(long x, int y, int z, int width, int height) {
        intervals[X].set(places[X].type(), x, x + width - 1);
        intervals[Y].set(Type.INT, y, y + height - 1L);
        intervals[Z].set(Type.INT, z);
        for (Formula f : varying) {
            intervals[f.result].apply(f.op, f.type, intervals[f.a], intervals[f.b], intervals[f.c]);
        }
    }

    /** Tells whether one integer is nowhere above another. */
    boolean isAtMost(int place, int other) {
        return intervals[place].most() <= intervals[other].least();
    }
}
