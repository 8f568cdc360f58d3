package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;

/** A {@code cl_context} and an in-order queue on one of its devices. It holds one reference to each. */
record OpenClContext(Hardware hardware, MemorySegment handle, MemorySegment queue) {
    static OpenClContext create(Hardware hardware) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment properties =
                    arena.allocateFrom(JAVA_LONG, Cl.CONTEXT_PLATFORM, hardware.platform.address(), 0);
            MemorySegment devices = arena.allocateFrom(ADDRESS, hardware.id);
            return withNewQueue(
                    hardware, hardware.api.create(OpenClFunction.CREATE_CONTEXT, properties, 1, devices, NULL, NULL));
        }
    }

    /** Takes a reference to someone else's context, and makes a queue in it. */
    static OpenClContext adopt(Hardware hardware, long context) {
        MemorySegment handle = MemorySegment.ofAddress(context);
        long[] members = hardware.api
                .ask(OpenClFunction.GET_CONTEXT_INFO, handle, Cl.CONTEXT_DEVICES)
                .numbers();
        if (LongStream.of(members).noneMatch(member -> member == hardware.id.address())) {
            throw new IllegalArgumentException("the device to adopt is not one of the context's");
        }
        hardware.api.call(OpenClFunction.RETAIN_CONTEXT, handle);
        return withNewQueue(hardware, handle);
    }

    private static OpenClContext withNewQueue(Hardware hardware, MemorySegment handle) {
        try {
            MemorySegment queue = hardware.api.create(
                    OpenClFunction.CREATE_COMMAND_QUEUE, handle, hardware.id, Cl.QUEUE_PROFILING_ENABLE);
            return new OpenClContext(hardware, handle, queue);
        } catch (RuntimeException e) {
            hardware.api.call(OpenClFunction.RELEASE_CONTEXT, handle);
            throw e;
        }
    }

    Api api() {
        return hardware.api;
    }

    void release() {
        try {
            api().call(OpenClFunction.RELEASE_COMMAND_QUEUE, queue);
        } finally {
            api().call(OpenClFunction.RELEASE_CONTEXT, handle);
        }
    }
}
