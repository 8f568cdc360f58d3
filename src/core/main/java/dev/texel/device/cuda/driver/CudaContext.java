package dev.texel.device.cuda.driver;

import static dev.texel.device.cuda.driver.CudaConstants.CUDA_SUCCESS;
import static dev.texel.device.cuda.driver.CudaConstants.CU_STREAM_CAPTURE_STATUS_NONE;
import static dev.texel.device.cuda.driver.CudaConstants.CU_STREAM_NON_BLOCKING;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.device.DeviceException;
import dev.texel.device.spi.Teardown;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A CUDA context and the one stream in it that takes all of a device's work. One thread at a time may use it.
 *
 * <p>The context is made current around each single call. A virtual thread may be on another carrier by the next call,
 * and a platform thread may have another library's context current, which must be left as it was.
 */
public final class CudaContext {
    public final Gpu gpu;
    private final Cuda cuda;
    private final long handle;
    private final boolean owned;
    private final MemorySegment out = Arena.ofAuto().allocate(JAVA_LONG);
    private final MemorySegment popped = Arena.ofAuto().allocate(JAVA_LONG);
    private long stream;
    private boolean closed;
    private volatile boolean rehearsing;

    private CudaContext(Gpu gpu, long handle, boolean owned) {
        this.gpu = gpu;
        this.cuda = gpu.cuda;
        this.handle = handle;
        this.owned = owned;
    }

    /** Shares the GPU's primary context with whatever else uses it, through a new non-blocking stream. */
    public static CudaContext primary(Gpu gpu) {
        long handle = Cuda.result(out -> gpu.cuda.check(CudaFunction.PRIMARY_CTX_RETAIN, out, gpu.handle, 0));
        CudaContext context = new CudaContext(gpu, handle, true);
        try {
            context.stream = context.make(CudaFunction.STREAM_CREATE, CU_STREAM_NON_BLOCKING, 0, 0);
            return context;
        } catch (DeviceException e) {
            gpu.cuda.check(CudaFunction.PRIMARY_CTX_RELEASE, gpu.handle, 0, 0);
            throw e;
        }
    }

    /** Works in a context and a stream that stay their owner's. */
    public static CudaContext foreign(Cuda cuda, long handle, long stream) {
        var gpus = Gpu.all(cuda);
        int device = (int) new CudaContext(gpus.getFirst(), handle, false).make(CudaFunction.CTX_GET_DEVICE, 0, 0, 0);
        CudaContext context = new CudaContext(
                gpus.stream().filter(gpu -> gpu.handle == device).findFirst().orElseThrow(), handle, false);
        context.stream = stream;
        return context;
    }

    /** Queues work in another of the owner's streams from now on. */
    public void moveTo(long other) {
        stream = other;
    }

    public long stream() {
        return stream;
    }

    /** Calls a function of at most four parameters, the rest being 0, and returns its status. */
    public int status(CudaFunction call, long a, long b, long c, long d) {
        enter();
        try {
            return cuda.status(call, a, b, c, d);
        } finally {
            leave();
        }
    }

    public int status(CudaFunction call, long[] arguments) {
        enter();
        try {
            return cuda.status(call, arguments);
        } finally {
            leave();
        }
    }

    private void enter() {
        if (closed) {
            throw new IllegalStateException("the device " + gpu.info().name() + " is closed");
        }
        cuda.check(CudaFunction.CTX_PUSH_CURRENT, handle, 0, 0);
    }

    private void leave() {
        cuda.check(CudaFunction.CTX_POP_CURRENT, popped.address(), 0, 0);
    }

    public void require(CudaFunction call, int status) {
        cuda.require(call, status);
    }

    public void call(CudaFunction call, long a) {
        call(call, a, 0, 0, 0);
    }

    public void call(CudaFunction call, long a, long b, long c, long d) {
        require(call, status(call, a, b, c, d));
    }

    /** Calls a function whose first parameter takes its result, and returns that. */
    public long make(CudaFunction call, long b, long c, long d) {
        require(call, tryToMake(call, b, c, d));
        return made();
    }

    /** Calls a function as {@link #make} does, but returns its status. {@link #made()} then gives the result. */
    public int tryToMake(CudaFunction call, long b, long c, long d) {
        out.set(JAVA_LONG, 0, 0);
        return status(call, out.address(), b, c, d);
    }

    public long made() {
        return out.get(JAVA_LONG, 0);
    }

    public void synchronize() {
        requireNotCapturing("wait for the GPU");
        call(CudaFunction.STREAM_SYNCHRONIZE, stream);
    }

    /** Tells whether the stream's owner is capturing it into a CUDA graph, during which work can only be queued. */
    public boolean isCapturing() {
        if (owned) {
            return false;
        }
        call(CudaFunction.STREAM_IS_CAPTURING, stream, out.address(), 0, 0);
        return out.get(JAVA_INT, 0) != CU_STREAM_CAPTURE_STATUS_NONE;
    }

    /** Returns what becomes of a launch that is made now. */
    public LaunchMode launchMode() {
        return isCapturing() ? LaunchMode.CAPTURED : rehearsing ? LaunchMode.REHEARSED : LaunchMode.LIVE;
    }

    /** Runs steps whose launches are {@linkplain LaunchMode#REHEARSED rehearsed}. */
    public void rehearse(Runnable steps) {
        rehearsing = true;
        try {
            steps.run();
        } finally {
            rehearsing = false;
        }
    }

    /** Throws during a capture. The driver would refuse too, but its refusal would invalidate the capture. */
    public void requireNotCapturing(String action) {
        if (isCapturing()) {
            throw new DeviceException(
                    "cannot %s while the stream is captured into a CUDA graph: rehearse the task before the capture begins"
                            .formatted(action));
        }
    }

    public long freeBytes() {
        return Cuda.result(free -> call(CudaFunction.MEM_GET_INFO, free, out.address(), 0, 0));
    }

    public boolean succeeds(CudaFunction call, long a, long b, long c) {
        return status(call, a, b, c, 0) == CUDA_SUCCESS;
    }

    public void close() {
        Teardown teardown = new Teardown();
        if (owned) {
            teardown.attempt(() -> call(CudaFunction.STREAM_DESTROY, stream));
            teardown.attempt(() -> cuda.check(CudaFunction.PRIMARY_CTX_RELEASE, gpu.handle, 0, 0));
        }
        closed = true;
        teardown.finish();
    }
}
