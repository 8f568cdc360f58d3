package dev.texel.device.guest;

import dev.texel.data.Format;
import dev.texel.data.memory.Memory;
import dev.texel.device.verify.Comparison;
import dev.texel.device.verify.RawNumbers;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;

/**
 * Compares tasks with the JVM, one at a time, from the inputs that each really had on the device. The JVM works in
 * the objects' memory on the host, so closing restores what that held before.
 */
public final class GuestVerifier implements AutoCloseable {
    private final Function<Object, ForeignData> describer;
    private final Set<Object> results;
    private final Map<Object, MemorySegment> originals = new HashMap<>();
    private final Arena arena = Arena.ofShared();
    private List<OwnOutput> ownOutputs = List.of();

    /** Takes the objects that the graph brings back to the host, which are not restored. */
    public GuestVerifier(Function<Object, ForeignData> describer, Set<Object> results) {
        this.describer = describer;
        this.results = results;
    }

    /** Saves an object that a task of which there is no prediction may write, if it is not saved yet. */
    public void preserve(Object object) {
        MemorySegment host = describer.apply(object).bytes();
        originals.computeIfAbsent(object, _ -> arena.allocate(host.byteSize()).copyFrom(host));
    }

    /**
     * Predicts one of Texel's tasks, which may also write Texel's own images and buffers. Call it just before the
     * device runs the task.
     *
     * @param onJvm the same task as the JVM runs it
     * @return the first race between its indices or work-groups. One within a group is thrown
     */
    public Optional<String> predict(GuestSession session, GuestTask task, Task onJvm) {
        List<Memory> own = session.ownOutputs(task);
        ownOutputs = own.stream()
                .map(memory -> new OwnOutput(memory, format -> session.filterBound(task, format), arena))
                .toList();
        try {
            download(session, task.objects());
            return run(onJvm.named(task.name), task.written(), task.views.used, own);
        } finally {
            ownOutputs.forEach(OwnOutput::keepPrediction);
        }
    }

    /** Predicts one of the other runtime's tasks, once its objects are downloaded, and returns its first race. */
    public Optional<String> predict(Task onJvm, Set<Object> written) {
        return run(onJvm, written, Set.of(), List.of());
    }

    /** Gives the host what the device holds of some objects now. */
    public void download(GuestSession session, Set<Object> objects) {
        for (Object object : objects) {
            MemorySegment host = describer.apply(object).bytes();
            session.read(object, bytes -> {
                if (!originals.containsKey(object)) {
                    requireAsUploaded(object, bytes, host);
                    preserve(object);
                }
                host.copyFrom(bytes);
            });
        }
    }

    private Optional<String> run(Task task, Set<Object> written, Set<ViewLayout> views, List<Memory> own) {
        Map<Object, ForeignData> outputs = ForeignData.describe(written, describer);
        Optional<String> race = Optional.empty();
        for (Launch launch : Launch.of(task)) {
            try (RaceCheck check = new RaceCheck(launch.space())) {
                outputs.forEach((object, data) -> {
                    ForeignOutput output = new ForeignOutput(object, data);
                    check.watch(output, cellBytes(output, views));
                });
                own.forEach(check::watch);
                GuestTask.runOnJvm(task.name(), launch, outputs, check);
                race = race.or(check::race);
            }
        }
        return race;
    }

    /** Returns the largest power of two that divides the place and the size of every access to an object. */
    private static int cellBytes(ForeignOutput output, Set<ViewLayout> views) {
        return (int) Long.lowestOneBit(views.stream()
                .filter(view -> view.object().equals(output.object()))
                .mapToLong(view -> view.offset() | view.format().component().bytes())
                .reduce(output.data().format().component().bytes(), (one, other) -> one | other));
    }

    /** Guards against a wrong offset into the buffer, which would give both sides the same wrong input. */
    private static void requireAsUploaded(Object object, MemorySegment device, MemorySegment host) {
        if (device.mismatch(host) >= 0) {
            throw new IllegalStateException("the device's buffer for a %s is not laid out as Texel expects"
                    .formatted(object.getClass().getSimpleName()));
        }
    }

    /** Compares one of Texel's tasks, in which nothing may differ but by the device's own filter. */
    public Comparison compareExactly(GuestSession session, GuestTask task) {
        Comparison shared = compare(session, task.written(), data -> session.filterBound(task, data.format()));
        return ownOutputs.stream().map(OwnOutput::compare).reduce(shared, Comparison::and);
    }

    /** Compares another task, in which a number may differ by this fraction of the largest in its object. */
    public Comparison compareWithin(GuestSession session, Set<Object> objects, double tolerance) {
        return compare(
                session,
                objects,
                data -> OptionalDouble.of(
                        tolerance * numbers(data, data.bytes()).largestMagnitude()));
    }

    private Comparison compare(
            GuestSession session, Set<Object> objects, Function<ForeignData, OptionalDouble> bounds) {
        List<Comparison> each = new ArrayList<>();
        for (Object object : objects) {
            ForeignData data = describer.apply(object);
            ForeignOutput output = new ForeignOutput(object, data, bounds);
            session.read(
                    object,
                    bytes -> each.add(Comparison.of(numbers(data, bytes), numbers(data, data.bytes()), output)));
        }
        return each.stream().reduce(Comparison.EMPTY, Comparison::and);
    }

    private static RawNumbers numbers(ForeignData data, MemorySegment bytes) {
        return new RawNumbers(new Format(data.format().component(), 1), bytes);
    }

    @Override
    public void close() {
        try (arena) {
            originals.keySet().removeAll(results);
            originals.forEach((object, bytes) -> describer.apply(object).bytes().copyFrom(bytes));
        }
    }
}
