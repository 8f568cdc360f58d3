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

    static OpenClContext adopt(Hardware hardware, long handle, long queue) {
        OpenClContext foreign =
                new OpenClContext(hardware, MemorySegment.ofAddress(handle), MemorySegment.ofAddress(queue));
        long[] members = hardware.api
                .ask(OpenClFunction.GET_CONTEXT_INFO, foreign.handle, Cl.CONTEXT_DEVICES)
                .numbers();
        if (LongStream.of(members).noneMatch(member -> member == hardware.id.address())) {
            throw new IllegalArgumentException("the device to adopt is not one of the context's");
        }
        if (queue != 0) {
            foreign.requireUsableQueue();
        }
        hardware.api.call(OpenClFunction.RETAIN_CONTEXT, foreign.handle);
        if (queue == 0) {
            return withNewQueue(hardware, foreign.handle);
        }
        hardware.api.call(OpenClFunction.RETAIN_COMMAND_QUEUE, foreign.queue);
        return foreign;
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

    private void requireUsableQueue() {
        if (askQueue(Cl.QUEUE_CONTEXT) != handle.address() || askQueue(Cl.QUEUE_DEVICE) != hardware.id.address()) {
            throw new IllegalArgumentException(
                    "the queue belongs to another context or device: pass 0 to have one made");
        }
        if (queueHas(Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) {
            throw new IllegalArgumentException("the queue runs its commands out of order: pass 0 to have one made");
        }
    }

    boolean queueHas(long property) {
        return (askQueue(Cl.QUEUE_PROPERTIES) & property) != 0;
    }

    private long askQueue(int question) {
        return api().ask(OpenClFunction.GET_COMMAND_QUEUE_INFO, queue, question).number();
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
