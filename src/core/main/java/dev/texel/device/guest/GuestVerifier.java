package dev.texel.device.guest;

import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.device.reference.RawNumbers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares tasks with the JVM, one at a time, from the inputs that each really had on the device. The objects' memory
 * on the host is where the JVM works, and closing restores it.
 */
public final class GuestVerifier implements AutoCloseable {
    private final Function<Object, ForeignData> describer;
    private final Set<Object> results;
    private final Map<Object, MemorySegment> originals = new HashMap<>();
    private final Arena arena = Arena.ofShared();

    /**
     * How one task's objects differ.
     *
     * @param first the first difference that nothing excuses, if any
     */
    public record Finding(
            long compared,
            long differing,
            double largest,
            @Nullable String first) {
        private Finding and(Finding next) {
            return new Finding(
                    compared + next.compared,
                    differing + next.differing,
                    Math.max(largest, next.largest),
                    first != null ? first : next.first);
        }
    }

    /** Takes the objects that the graph brings back to the host, which are not restored. */
    public GuestVerifier(Function<Object, ForeignData> describer, Set<Object> results) {
        this.describer = describer;
        this.results = results;
    }

    /** Brings a task's objects from the device, and runs it on the JVM. Call it just before the device runs the task. */
    public void predict(GuestSession device, Set<Object> objects, Runnable onJvm) {
        for (Object object : objects) {
            MemorySegment host = describer.apply(object).bytes();
            device.read(object, bytes -> {
                if (!originals.containsKey(object)) {
                    requireAsUploaded(object, bytes, host);
                    originals.put(object, arena.allocate(host.byteSize()).copyFrom(host));
                }
                host.copyFrom(bytes);
            });
        }
        onJvm.run();
    }

    /** Were Texel to look at the wrong bytes of a buffer, both sides would compute from them and agree. */
    private static void requireAsUploaded(Object object, MemorySegment device, MemorySegment host) {
        if (device.mismatch(host) >= 0) {
            throw new IllegalStateException("the device's buffer for a %s is not laid out as Texel expects"
                    .formatted(object.getClass().getSimpleName()));
        }
    }

    /** Compares one of Texel's tasks, in which nothing may differ but by the device's own filter. */
    public Finding compareExactly(GuestSession device, GuestTask task) {
        return compare(device, task.written(), foreign -> device.filterBound(task, foreign.format()));
    }

    /** Compares another task, in which a number may differ by this fraction of the largest in its object. */
    public Finding compareWithin(GuestSession device, Set<Object> objects, double tolerance) {
        return compare(device, objects, foreign -> tolerance * largestIn(foreign));
    }

    private Finding compare(GuestSession device, Set<Object> objects, ToDoubleFunction<ForeignData> bound) {
        Finding[] all = {new Finding(0, 0, 0, null)};
        for (Object object : objects) {
            device.read(object, bytes -> all[0] = all[0].and(compare(object, bytes, bound)));
        }
        return all[0];
    }

    private Finding compare(Object object, MemorySegment bytes, ToDoubleFunction<ForeignData> bound) {
        ForeignData foreign = describer.apply(object);
        if (bytes.mismatch(foreign.bytes()) < 0) {
            return new Finding(foreign.numbers(), 0, 0, null);
        }
        RawNumbers actual = numbers(foreign, bytes);
        RawNumbers expected = numbers(foreign, foreign.bytes());
        double allowed = bound.applyAsDouble(foreign);
        long differing = 0;
        double largest = 0;
        String first = null;
        for (long at = 0; at < foreign.numbers(); at++) {
            double distance = actual.distance(expected, at);
            differing += distance >= 0 ? 1 : 0;
            largest = Math.max(largest, distance);
            if (first == null && (allowed > 0 ? distance > allowed : distance >= 0)) {
                first = "%s of the %s is %s, not %s"
                        .formatted(
                                position(foreign, at),
                                object.getClass().getSimpleName(),
                                actual.show(at),
                                expected.show(at));
            }
        }
        return new Finding(foreign.numbers(), differing, largest, first);
    }

    private static RawNumbers numbers(ForeignData foreign, MemorySegment bytes) {
        return new RawNumbers(new Format(foreign.format().component(), 1), bytes);
    }

    private static double largestIn(ForeignData foreign) {
        RawNumbers numbers = numbers(foreign, foreign.bytes());
        return LongStream.range(0, foreign.numbers())
                .mapToDouble(at -> Math.abs(numbers.get(at, 0).doubleValue()))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    private static String position(ForeignData foreign, long at) {
        Size size = foreign.size();
        if (size == null) {
            return "element " + at;
        }
        long pixel = at / foreign.format().channels();
        long row = pixel / size.width();
        String z = size.dimensions() == 3 ? ", " + row / size.height() : "";
        return "channel %d at (%d, %d%s)"
                .formatted(at % foreign.format().channels(), pixel % size.width(), row % size.height(), z);
    }

    @Override
    public void close() {
        try (arena) {
            originals.keySet().removeAll(results);
            originals.forEach((object, bytes) -> describer.apply(object).bytes().copyFrom(bytes));
        }
    }
}
