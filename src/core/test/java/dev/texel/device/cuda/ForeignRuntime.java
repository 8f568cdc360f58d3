package dev.texel.device.cuda;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Data;
import dev.texel.device.cuda.driver.Cuda;
import dev.texel.device.cuda.driver.CudaConstants;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Stands for a runtime that hosts a {@link CudaGuest}: it has a context of its own, a stream, buffers and graphs. */
final class ForeignRuntime implements AutoCloseable {
    /** Like TornadoVM's, its buffers start with a header. */
    private static final int HEADER = 24;

    private static final int GLOBAL_CAPTURE = 0;

    final long context;
    final long stream;
    private final NativeLibrary library;
    private final List<Long> buffers = new ArrayList<>();

    ForeignRuntime(DeviceSettings settings) {
        library = CudaDriver.library(settings);
        context = Cuda.result(out -> call("cuCtxCreate_v2", out, 0, 0, 0));
        pop();
        stream = Cuda.result(out -> inContext("cuStreamCreate", out, CudaConstants.CU_STREAM_NON_BLOCKING, 0, 0));
    }

    /** Returns the address of a new buffer's first element. */
    long allocate(Data like) {
        buffers.add(Cuda.result(out -> inContext("cuMemAlloc_v2", out, HEADER + like.byteSize(), 0, 0)));
        return buffers.getLast() + HEADER;
    }

    void upload(Data data, long address) {
        data.read(bytes -> {
            inContext("cuMemcpyHtoDAsync_v2", address, bytes.address(), bytes.byteSize(), stream);
            synchronize();
        });
    }

    byte[] download(long address, long length) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment bytes = arena.allocate(length);
            inContext("cuMemcpyDtoHAsync_v2", bytes.address(), address, length, stream);
            synchronize();
            return bytes.toArray(JAVA_BYTE);
        }
    }

    /** Records some work as a CUDA graph, and returns what replays it. */
    Runnable capture(Runnable work) {
        inContext("cuStreamBeginCapture_v2", stream, GLOBAL_CAPTURE, 0, 0);
        long graph;
        try {
            work.run();
        } finally {
            graph = Cuda.result(out -> inContext("cuStreamEndCapture", stream, out, 0, 0));
        }
        long executable = Cuda.result(out -> inContext("cuGraphInstantiateWithFlags", out, graph, 0, 0));
        return () -> inContext("cuGraphLaunch", executable, stream, 0, 0);
    }

    private void synchronize() {
        inContext("cuStreamSynchronize", stream, 0, 0, 0);
    }

    private void inContext(String function, long a, long b, long c, long d) {
        call("cuCtxPushCurrent_v2", context, 0, 0, 0);
        try {
            call(function, a, b, c, d);
        } finally {
            pop();
        }
    }

    private void pop() {
        assertThat(Cuda.result(out -> call("cuCtxPopCurrent_v2", out, 0, 0, 0))).isEqualTo(context);
    }

    private void call(String function, long a, long b, long c, long d) {
        try {
            FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
            assertThat((int) library.function(function, type).invokeExact(a, b, c, d))
                    .as(function)
                    .isZero();
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    /** Fails if the guest has freed any of this. */
    @Override
    public void close() {
        synchronize();
        buffers.forEach(buffer -> inContext("cuMemFree_v2", buffer, 0, 0, 0));
        inContext("cuStreamDestroy_v2", stream, 0, 0, 0);
        call("cuCtxDestroy_v2", context, 0, 0, 0);
    }
}
