package dev.texel.device.cuda.driver;

import static dev.texel.device.cuda.driver.CudaConstants.CUDA_SUCCESS;
import static dev.texel.device.cuda.driver.CudaConstants.CU_STREAM_CAPTURE_STATUS_NONE;
import static dev.texel.device.cuda.driver.CudaConstants.CU_STREAM_NON_BLOCKING;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.device.DeviceException;
import dev.texel.device.spi.DeviceLoss;
import dev.texel.device.spi.Teardown;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * A CUDA context and the one stream in it that takes all of a device's work. One thread at a time may use it.
 *
 * <p>The context is made current around each single call. A virtual thread may be on another carrier by the next call,
 * and a platform thread may have another library's context current, which must be left as it was.
 *
 * <p>After a {@link StickyError} no call reaches the driver: those that free do nothing, and the others throw.
 */
public final class CudaContext {
    public final Gpu gpu;
    private final Cuda cuda;
    private final long handle;
    private final Ownership ownership;
    private final DeviceLoss loss = new DeviceLoss();
    private final MemorySegment out = Arena.ofAuto().allocate(JAVA_LONG);
    private final MemorySegment popped = Arena.ofAuto().allocate(JAVA_LONG);
    private long stream;
    private boolean closed;
    private volatile boolean rehearsing;

    /** What closing frees. */
    private enum Ownership {
        NOTHING,
        STREAM,
        STREAM_AND_CONTEXT
    }

    private CudaContext(Gpu gpu, long handle, Ownership ownership) {
        this.gpu = gpu;
        this.cuda = gpu.cuda;
        this.handle = handle;
        this.ownership = ownership;
    }

    /** Shares the GPU's primary context with whatever else uses it, through a new non-blocking stream. */
    public static CudaContext primary(Gpu gpu) {
        long handle = Cuda.result(out -> gpu.cuda.check(CudaFunction.PRIMARY_CTX_RETAIN, out, gpu.handle, 0));
        CudaContext context = new CudaContext(gpu, handle, Ownership.STREAM_AND_CONTEXT);
        try {
            context.stream = context.make(CudaFunction.STREAM_CREATE, CU_STREAM_NON_BLOCKING, 0, 0);
            return context;
        } catch (DeviceException e) {
            gpu.cuda.check(CudaFunction.PRIMARY_CTX_RELEASE, gpu.handle, 0, 0);
            throw e;
        }
    }

    /** Tells whether another runtime owns this context. */
    public boolean isForeign() {
        return ownership == Ownership.NOTHING;
    }

    /** Works in a context and a stream that stay their owner's. */
    public static CudaContext foreign(Cuda cuda, long handle, long stream) {
        var gpus = Gpu.all(cuda);
        int device = (int)
                new CudaContext(gpus.getFirst(), handle, Ownership.NOTHING).make(CudaFunction.CTX_GET_DEVICE, 0, 0, 0);
        CudaContext context = new CudaContext(
                gpus.stream().filter(gpu -> gpu.handle == device).findFirst().orElseThrow(), handle, Ownership.NOTHING);
        context.stream = stream;
        return context;
    }

    /** Returns the same context with a new stream. It must be closed before this one. */
    public CudaContext withNewStream() {
        CudaContext other = new CudaContext(gpu, handle, Ownership.STREAM);
        other.stream = make(CudaFunction.STREAM_CREATE, CU_STREAM_NON_BLOCKING, 0, 0);
        return other;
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
        if (isLost() && call.frees()) {
            return CUDA_SUCCESS;
        }
        enter();
        try {
            return unlessSticky(call, cuda.status(call, a, b, c, d));
        } finally {
            leave();
        }
    }

    public int status(CudaFunction call, long[] arguments) {
        enter();
        try {
            return unlessSticky(call, cuda.status(call, arguments));
        } finally {
            leave();
        }
    }

    private void enter() {
        if (closed) {
            throw new IllegalStateException("the device " + gpu.info().name() + " is closed");
        }
        loss.requireUsable();
        CudaFunction push = CudaFunction.CTX_PUSH_CURRENT;
        require(push, unlessSticky(push, cuda.status(push, handle, 0, 0, 0)));
    }

    private void leave() {
        CudaFunction pop = CudaFunction.CTX_POP_CURRENT;
        int status = cuda.status(pop, popped.address(), 0, 0, 0);
        if (!isLost()) {
            require(pop, unlessSticky(pop, status));
        }
    }

    /** Returns a status, or throws if it ends the context. Any call may be the first to report a kernel's fault. */
    private int unlessSticky(CudaFunction call, int status) {
        StickyError error = status == CUDA_SUCCESS ? null : StickyError.of(status);
        if (error != null) {
            throw loss.note(gpu.info().name(), error.cause, cuda.describe(call, status));
        }
        return status;
    }

    public boolean isLost() {
        return loss.hasHappened();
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
        if (ownership != Ownership.NOTHING || isLost()) {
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
        if (ownership != Ownership.NOTHING) {
            teardown.attempt(() -> call(CudaFunction.STREAM_DESTROY, stream));
        }
        if (ownership == Ownership.STREAM_AND_CONTEXT) {
            teardown.attempt(() -> cuda.check(CudaFunction.PRIMARY_CTX_RELEASE, gpu.handle, 0, 0));
        }
        closed = true;
        teardown.finish();
    }
}
