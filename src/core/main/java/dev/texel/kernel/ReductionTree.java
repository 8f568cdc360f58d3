package dev.texel.kernel;

import dev.texel.data.Buffer;
import dev.texel.data.Codec;
import dev.texel.data.Elements;
import dev.texel.kernel.launch.Body;
import dev.texel.kernel.launch.Launch;
import dev.texel.kernel.launch.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A reduction as passes of ordinary launches. In each pass a lane combines values that lie one lane count apart, so
 * that neighbouring lanes read neighbouring values, and leaves a partial result for the next pass.
 */
record ReductionTree<T>(Reduction kind, Codec<T> codec, T identity, Combiner<T> combiner) {
    /** The first pass gives each lane few values, so that there are enough lanes to fill a GPU. */
    private static final int FIRST_FAN_IN = 8;

    /**
     * Later passes are small and cost a launch each, so a lane takes more values. Its loads are all in flight at once.
     */
    private static final int FAN_IN = 32;

    interface ValueAt<T> extends Kernel {
        T at(int index);
    }

    interface Sink<T> extends Kernel {
        void accept(T value);
    }

    interface Combiner<T> extends Kernel {
        T apply(T left, T right);
    }

    Task task(Buffer result, int count, Kernel userKernel, ValueAt<T> values, Sink<T> sink) {
        Task.requireCount(count);
        if (result.length() != 1) {
            throw new IllegalArgumentException(
                    "a reduction gives one number, so its buffer must have 1 element, not " + result.length());
        }
        List<Launch> launches = new ArrayList<>();
        Elements<T> partial = firstPass(count, values, userKernel, launches);
        while (partial.length() > FAN_IN) {
            partial = nextPass(partial, launches);
        }
        Elements<T> last = partial;
        launches.add(launch(1, sink, (_, _, _) -> sink.accept(combinePartials(last, 0, 1))));
        return new Task(kind.name().toLowerCase(Locale.ROOT), launches);
    }

    private Elements<T> firstPass(int count, ValueAt<T> values, Kernel userKernel, List<Launch> launches) {
        int lanes = Math.max(Math.ceilDiv(count, FIRST_FAN_IN), 1);
        Elements<T> out = scratch(lanes);
        launches.add(launch(
                lanes, userKernel, (lane, _, _) -> out.set(lane, combineValues(values, count, (int) lane, lanes))));
        return out;
    }

    private Elements<T> nextPass(Elements<T> in, List<Launch> launches) {
        int lanes = Math.ceilDiv((int) in.length(), FAN_IN);
        Elements<T> out = scratch(lanes);
        launches.add(launch(lanes, combiner, (lane, _, _) -> out.set(lane, combinePartials(in, (int) lane, lanes))));
        return out;
    }

    private T combineValues(ValueAt<T> values, int count, int lane, int lanes) {
        T total = identity;
        if (lane + (FIRST_FAN_IN - 1) * lanes < count) {
            // With no test between them, the loads of all the steps overlap.
            for (int step = 0; step < FIRST_FAN_IN; step++) {
                total = combiner.apply(total, values.at(lane + step * lanes));
            }
            return total;
        }
        for (int index = lane; index < count; index += lanes) {
            total = combiner.apply(total, values.at(index));
        }
        return total;
    }

    private T combinePartials(Elements<T> partials, int lane, int lanes) {
        int count = (int) partials.length();
        T total = identity;
        for (int step = 0; step < FAN_IN; step++) {
            int index = lane + step * lanes;
            T value = partials.get(Math.min(index, count - 1));
            total = combiner.apply(total, index < count ? value : identity);
        }
        return total;
    }

    private Elements<T> scratch(int length) {
        Elements<T> elements = Elements.allocate(codec, length);
        elements.markScratch();
        return elements;
    }

    private static Launch launch(int lanes, Kernel family, Body body) {
        return new Launch(body, new Space.Grid(1, lanes, 1, 1), family.getClass(), null);
    }
}
