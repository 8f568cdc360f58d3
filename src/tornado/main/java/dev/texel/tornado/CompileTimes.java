package dev.texel.tornado;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import uk.ac.manchester.tornado.api.profiler.ProfilerType;
import uk.ac.manchester.tornado.api.profiler.TornadoProfiler;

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

    /** Wraps an execution's profiler, since TornadoVM sets a task's own time after the launch has returned. */
    TornadoProfiler correcting(TornadoProfiler original) {
        withinKernel.clear();
        InvocationHandler handler = (_, method, arguments) -> {
            if (method.getName().equals("setTaskTimer") && arguments[0] == ProfilerType.TASK_KERNEL_TIME) {
                arguments[2] = (long) arguments[2] - withinKernel.getOrDefault((String) arguments[1], 0L);
            }
            return method.invoke(original, arguments);
        };
        return (TornadoProfiler) Proxy.newProxyInstance(
                TornadoProfiler.class.getClassLoader(), new Class<?>[] {TornadoProfiler.class}, handler);
    }
}
