package dev.texel.tornado;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import uk.ac.manchester.tornado.api.profiler.ProfilerType;
import uk.ac.manchester.tornado.api.profiler.TornadoProfiler;
import uk.ac.manchester.tornado.runtime.profiler.TimeProfiler;

/**
 * Tells TornadoVM's profiler how long Texel has compiled. A launch may compile, for new constants or another launch
 * shape, and TornadoVM times the whole of it as a kernel.
 */
final class CompileTimes {
    private final Supplier<TornadoProfiler> profiler;
    private final Map<String, Long> withinKernel = new HashMap<>();

    CompileTimes(Supplier<TornadoProfiler> profiler) {
        this.profiler = profiler;
    }

    void add(String task, long nanoseconds) {
        profiler.get().setTaskTimer(ProfilerType.TASK_COMPILE_DRIVER_TIME, task, nanoseconds);
        profiler.get().sum(ProfilerType.TOTAL_DRIVER_COMPILE_TIME, nanoseconds);
    }

    /** Counts a part of the launch that TornadoVM is timing now as compilation. */
    void moveFromKernel(String task, long nanoseconds) {
        if (nanoseconds > 0) {
            add(task, nanoseconds);
            profiler.get().sum(ProfilerType.TOTAL_KERNEL_TIME, -nanoseconds);
            withinKernel.put(task, nanoseconds);
        }
    }

    /** Returns a twin of an execution's profiler, since TornadoVM sets a task's time after its launch has returned. */
    TimeProfiler correcting(TimeProfiler original) {
        withinKernel.clear();
        TimeProfiler twin = new TimeProfiler() {
            @Override
            public synchronized void setTaskTimer(ProfilerType type, String task, long nanoseconds) {
                long compiling = type == ProfilerType.TASK_KERNEL_TIME ? withinKernel.getOrDefault(task, 0L) : 0;
                super.setTaskTimer(type, task, nanoseconds - compiling);
            }
        };
        Reflection.copyFields(TimeProfiler.class, original, twin);
        return twin;
    }
}
