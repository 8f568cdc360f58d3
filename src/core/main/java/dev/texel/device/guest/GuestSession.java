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
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Runs one graph's tasks on a {@link GuestDevice}. It keeps their steps and proxies. */
public final class GuestSession implements AutoCloseable {
    private final GuestDevice guest;
    private final Function<Object, ForeignData> describer;
    private final Function<Object, BufferOffset> locator;
    private final ProxyTable proxies;
    private final Map<GuestTask, Task> made = new HashMap<>();
    private final Map<GuestTask, List<Step>> steps = new HashMap<>();

    /**
     * Where the owner keeps an object's first number on the device.
     *
     * @param buffer an address, or a {@code cl_mem}
     */
    public record BufferOffset(long buffer, long offset) {}

    /**
     * Starts a session, which closes the device when it is closed.
     *
     * @param describer gives the format, size and host memory of one of the owner's objects
     * @param locator is asked at every launch, since the owner may move its buffers
     */
    public GuestSession(
            GuestDevice guest, Function<Object, ForeignData> describer, Function<Object, BufferOffset> locator) {
        this.guest = guest;
        this.describer = describer;
        this.locator = locator;
        this.proxies = new ProxyTable(guest, locator);
    }

    /** Runs a task, given those of its objects that have changed since a task last used them. */
    public void run(GuestTask task, Set<Object> changed) {
        takeTurn(task, changed, Runnable::run);
    }

    /** Makes all that a task needs before it is captured in a CUDA graph. It changes none of the task's objects. */
    public void rehearse(GuestTask task, Set<Object> changed) {
        takeTurn(task, changed, guest::rehearse);
    }

    /** Compiles a task now, as far as the device can without its data. */
    public void compile(GuestTask task) {
        stepsOf(task);
    }

    /** Has a task made anew before its next run, since its maker would now give another. */
    public void forget(GuestTask task) {
        made.remove(task);
        steps.remove(task);
    }

    private void takeTurn(GuestTask task, Set<Object> changed, Consumer<Runnable> runner) {
        guest.enter();
        proxies.refresh(task.views, changed);
        runner.accept(() -> {
            stepsOf(task).forEach(Step::run);
            proxies.writeBack();
        });
        guest.leave();
    }

    private List<Step> stepsOf(GuestTask task) {
        return steps.computeIfAbsent(task, _ -> prepare(task, madeOf(task)));
    }

    /** Returns the task as it is made for this session, with the very images and buffers that its steps use. */
    public Task madeOf(GuestTask task) {
        return made.computeIfAbsent(task, _ -> task.maker.get());
    }

    /** Returns what a task writes of Texel's own images and buffers. */
    List<Memory> ownOutputs(GuestTask task) {
        return inspect(task).stream()
                .flatMap(description -> description.written().stream())
                .filter(memory -> task.views.layoutOf(memory).isEmpty())
                .distinct()
                .toList();
    }

    private List<Step> prepare(GuestTask owner, Task task) {
        return Launch.of(task).stream()
                .map(launch -> guest.backend().prepare(owner.name, launch))
                .toList();
    }

    private List<Step.Description> inspect(GuestTask task) {
        return stepsOf(task).stream().map(Step::inspect).toList();
    }

    /** Returns the device's code for a task that has run. */
    public String source(GuestTask task) {
        return inspect(task).stream()
                .map(description -> description.source().get())
                .collect(Collectors.joining("\n"));
    }

    /** Returns how far the device's own filter may have taken a task's result from the model's, if at all. */
    OptionalDouble filterBound(GuestTask task, Format result) {
        List<View> inexact = inspect(task).stream()
                .flatMap(description -> description.inexact().stream())
                .toList();
        return FilterBound.of(inexact, result);
    }

    /** Lends what the device holds of an object now. It bypasses the proxies, so that a stale one is found out. */
    void read(Object object, Consumer<MemorySegment> reader) {
        read(describer.apply(object), () -> locator.apply(object), reader);
    }

    /** Tells whether the device has, at this place, the same bytes as the host has for some data. */
    public boolean holds(BufferOffset location, ForeignData data) {
        boolean[] same = {false};
        read(data, () -> location, bytes -> same[0] = bytes.mismatch(data.bytes()) < 0);
        return same[0];
    }

    private void read(ForeignData data, Supplier<BufferOffset> place, Consumer<MemorySegment> reader) {
        guest.enter();
        try (Buffer view = data.newBuffer()) {
            if (view.length() > 0) {
                BufferOffset location = place.get();
                guest.adopt(Memory.of(view), location.buffer(), location.offset());
            }
            view.read(reader);
        }
    }

    /** Returns how long the device has compiled, in all. */
    public long compileNanos() {
        return guest.backend().counters().compileNanos();
    }

    public Statistics statistics() {
        return guest.backend().counters().snapshot();
    }

    /** Closes each, even if another throws a kernel's failure. */
    public static void closeAll(Collection<GuestSession> sessions) {
        Teardown teardown = new Teardown();
        sessions.forEach(session -> teardown.attempt(session::close));
        teardown.finish();
    }

    @Override
    public void close() {
        guest.close();
    }
}
