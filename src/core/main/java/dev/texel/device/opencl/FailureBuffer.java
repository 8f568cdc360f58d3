package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.texel.device.spi.FailureLog;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * The {@link FailureLog}'s records on a device. OpenCL 1.2 promises no way to reach a kernel that is running, but
 * drivers offer two. A device that shares the host's memory works in the host's own bytes, and any other takes a write
 * from a second queue.
 */
final class FailureBuffer {
    /** Drivers share only whole pages with the host, and the largest are Apple's. */
    private static final int PAGE = 16384;

    static final long BYTES = FailureLog.RECORD.byteSize() * FailureLog.RECORDS;

    private final OpenClContext context;
    private final MemorySegment host = Arena.ofAuto().allocate(PAGE, PAGE);
    private final boolean shared;
    private final MemorySegment handle;

    FailureBuffer(OpenClContext context) {
        this.context = context;
        this.shared = context.hardware().number(Cl.DEVICE_HOST_UNIFIED_MEMORY) != 0;
        long flags = Cl.MEM_READ_WRITE | (shared ? Cl.MEM_USE_HOST_PTR : Cl.MEM_COPY_HOST_PTR);
        this.handle =
                context.api().create(OpenClFunction.CREATE_BUFFER, context.handle(), flags, host.byteSize(), host);
    }

    MemorySegment handle() {
        return handle;
    }

    /** Sets an int among the records to 1. Any thread may call this. */
    void raiseFlag(long offset) {
        MemorySegment flag = host.asSlice(offset, JAVA_INT);
        JAVA_INT.varHandle().setVolatile(flag, 0L, 1);
        if (shared) {
            return;
        }
        Api api = context.api();
        MemorySegment queue =
                api.create(OpenClFunction.CREATE_COMMAND_QUEUE, context.handle(), context.hardware().id, 0L);
        try {
            api.call(
                    OpenClFunction.ENQUEUE_WRITE_BUFFER,
                    queue,
                    handle,
                    Cl.TRUE,
                    offset,
                    flag.byteSize(),
                    flag,
                    0,
                    NULL,
                    NULL);
            api.call(OpenClFunction.FINISH, queue);
        } finally {
            api.call(OpenClFunction.RELEASE_COMMAND_QUEUE, queue);
        }
    }

    void release() {
        context.api().call(OpenClFunction.RELEASE_MEM_OBJECT, handle);
    }
}
