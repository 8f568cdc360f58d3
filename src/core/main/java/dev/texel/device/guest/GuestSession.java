package dev.texel.device.guest;

import dev.texel.data.Buffer;
import dev.texel.data.Format;
import dev.texel.data.memory.Memory;
import dev.texel.device.Statistics;
import dev.texel.device.spi.GuestDevice;
import dev.texel.device.spi.Step;
import dev.texel.device.spi.Teardown;
import dev.texel.device.verify.FilterBound;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.unit.View;
import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One graph's tasks on a {@link GuestDevice}: their twins, their compiled steps, and what has gone stale. */
public final class GuestSession implements AutoCloseable {
    private final GuestDevice guest;
    private final Function<Object, ForeignData> describer;
    private final Function<Object, Place> locator;
    private final ProxyScope twins = new ProxyScope(this::newTwin);
    private final Map<Object, Place> places = new HashMap<>();
    private final Map<GuestTask, List<Step>> steps = new HashMap<>();
    private final Map<Object, List<Step>> pads = new HashMap<>();
    private final Map<Object, List<Step>> unpads = new HashMap<>();
    private final Set<Object> currentPads = new HashSet<>();

    /**
     * Where the owner keeps an object's first number on the device.
     *
     * @param buffer an address, or a {@code cl_mem}
     */
    public record Place(long buffer, long offset) {}

    /** Takes over a guest. The locator is asked at every launch, since the owner may move its buffers. */
    public GuestSession(GuestDevice guest, Function<Object, ForeignData> describer, Function<Object, Place> locator) {
        this.guest = guest;
        this.describer = describer;
        this.locator = locator;
    }

    private ForeignProxy newTwin(Object object) {
        if (!places.containsKey(object)) {
            throw new IllegalStateException(
                    "it now uses a %s that it did not use when the graph's snapshot was taken: take a new snapshot"
                            .formatted(object.getClass().getSimpleName()));
        }
        return ForeignProxy.blank(describer.apply(object));
    }

    /** Runs a task, given those of its objects that have changed since a task last used them. */
    public void run(GuestTask task, Set<Object> changed) {
        visit(task, changed, Runnable::run);
    }

    /** Makes all that a task needs, so that its run can be captured in a CUDA graph. It changes none of its objects. */
    public void rehearse(GuestTask task, Set<Object> changed) {
        visit(task, changed, guest::rehearse);
    }

    private void visit(GuestTask task, Set<Object> changed, Consumer<Runnable> runner) {
        guest.enter();
        for (Object object : task.objects()) {
            update(object, changed);
        }
        for (Object object : task.padded) {
            if (!currentPads.contains(object)) {
                pads.computeIfAbsent(object, _ -> prepare(task, twins.of(object).pad()))
                        .forEach(Step::run);
                currentPads.add(object);
            }
        }
        runner.accept(() -> twins.run(() -> launch(task)));
        guest.leave();
    }

    private void update(Object object, Set<Object> changed) {
        Place place = locator.apply(object);
        boolean moved = !place.equals(places.put(object, place));
        Memory memory = twins.of(object).shared();
        if (memory.bytes() > 0 && (moved || changed.contains(object))) {
            currentPads.remove(object);
            if (moved) {
                guest.adopt(memory, place.buffer(), place.offset());
            } else {
                guest.markChanged(memory);
            }
        }
    }

    private void launch(GuestTask task) {
        stepsOf(task).forEach(Step::run);
        for (Object object : task.unpadded) {
            unpads.computeIfAbsent(object, _ -> prepare(task, twins.of(object).unpad()))
                    .forEach(Step::run);
        }
    }

    private List<Step> stepsOf(GuestTask task) {
        return steps.computeIfAbsent(task, _ -> prepare(task, task.maker.get()));
    }

    private List<Step> prepare(GuestTask owner, Task task) {
        return Launch.of(task).stream()
                .map(launch -> guest.backend().prepare(owner.name, launch))
                .toList();
    }

    private List<Step.Insight> inspect(GuestTask task) {
        return twins.get(() -> stepsOf(task).stream().map(Step::inspect).toList());
    }

    /** Returns the device's code for a task that has run. */
    public String source(GuestTask task) {
        return inspect(task).stream().map(insight -> insight.source().get()).collect(Collectors.joining("\n"));
    }

    /** Returns how far the device's own filter may have taken a task's result from the model's, if at all. */
    OptionalDouble filterBound(GuestTask task, Format result) {
        List<View> inexact = inspect(task).stream()
                .flatMap(insight -> insight.inexact().stream())
                .toList();
        return FilterBound.of(inexact, result);
    }

    /** Lends what the device holds of an object now. The twins take no part, so that this cannot hide a stale one. */
    void read(Object object, Consumer<MemorySegment> reader) {
        guest.enter();
        try (Buffer window = describer.apply(object).newBuffer()) {
            if (window.length() > 0) {
                Place place = locator.apply(object);
                guest.adopt(Memory.of(window), place.buffer(), place.offset());
            }
            window.read(reader);
        }
    }

    public Statistics statistics() {
        return guest.backend().counters().snapshot();
    }

    /** Closes each, even if another throws a kernel's failure. */
    public static void closeAll(Collection<GuestSession> tenancies) {
        Teardown teardown = new Teardown();
        tenancies.forEach(tenancy -> teardown.attempt(tenancy::close));
        teardown.finish();
    }

    @Override
    public void close() {
        guest.close();
    }
}
