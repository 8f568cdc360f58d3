package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Times a run of commands by the device's own clock, from the start of the first to the end of the last.
 *
 * <p>Apple's driver gives the events of its own GPUs in ticks of 125/3 ns, where OpenCL asks for nanoseconds, and
 * nothing tells which a given driver does. So on that platform the host's clock is used, which is right either way.
 */
final class OpenClStopwatch {
    private final Api api;
    private final boolean byHostClock;
    private final MemorySegment newest = Arena.ofAuto().allocate(ADDRESS);
    private @Nullable MemorySegment first;
    private @Nullable MemorySegment last;
    private boolean running;
    private long hostStart;

    OpenClStopwatch(Hardware device) {
        this.api = device.api;
        this.byHostClock = device.platformName().equals("Apple");
    }

    void start() {
        running = true;
    }

    /** Returns where the next command should leave its event, if anywhere. */
    MemorySegment event() {
        if (running && first == null) {
            hostStart = System.nanoTime();
        }
        return running ? newest : NULL;
    }

    /** Takes the event of the command that has just been enqueued. */
    void noteCommand() {
        if (running && first == null) {
            first = newest.get(ADDRESS, 0);
        } else if (running) {
            release(last);
            last = newest.get(ADDRESS, 0);
        }
    }

    /** Returns the time so far. The queue must just have been finished. */
    Duration elapsed() {
        if (first == null) {
            return Duration.ZERO;
        }
        if (byHostClock) {
            return Duration.ofNanos(System.nanoTime() - hostStart);
        }
        long start = api.ask(OpenClFunction.GET_EVENT_PROFILING_INFO, first, Cl.PROFILING_COMMAND_START)
                .number();
        long end = api.ask(
                        OpenClFunction.GET_EVENT_PROFILING_INFO, last == null ? first : last, Cl.PROFILING_COMMAND_END)
                .number();
        return Duration.ofNanos(end - start);
    }

    void reset() {
        running = false;
        release(first);
        release(last);
        first = null;
        last = null;
    }

    private void release(@Nullable MemorySegment event) {
        if (event != null) {
            api.call(OpenClFunction.RELEASE_EVENT, event);
        }
    }
}
