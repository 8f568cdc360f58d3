package dev.texel.device.cuda;

import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.device.cuda.driver.Cuda;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Teardown;
import java.util.Optional;

/**
 * The {@code cuda} device as a guest of another runtime: in its context, in its stream and on its buffers, none of
 * which it ever frees. Steps that {@link #backend()} prepares queue their work in that stream and do not wait for it.
 *
 * <p>A step may run while the stream is captured into a CUDA graph, once it has been {@linkplain #rehearse rehearsed}
 * or has run. The graph then holds the step's values as they were, and a copy into each texture whose data had changed.
 * So call {@link #markChanged} first for all that may change between replays, and keep the step and its data reachable.
 */
public final class CudaGuest implements AutoCloseable {
    private final CudaBackend backend;
    private boolean closed;

    /** Takes a {@code CUcontext} and a {@code CUstream} in it, which must outlive this. */
    public CudaGuest(long context, long stream, DeviceSettings settings) {
        backend = CudaBackend.on(CudaContext.foreign(CudaDriver.load(settings), context, stream), settings);
    }

    /** Returns the {@code CUcontext} that is current on this thread. */
    public static long currentContext(DeviceSettings settings) {
        Cuda cuda = CudaDriver.load(settings);
        long context = Cuda.result(out -> cuda.check(CudaFunction.CTX_GET_CURRENT, out, 0, 0));
        if (context == 0) {
            throw new DeviceException("no CUDA context is current on this thread");
        }
        return context;
    }

    /** Queues later work in this stream of the same context. The owner has waited for the former, if that is another. */
    public void moveTo(long stream) {
        backend.locked(() -> backend.context.moveTo(stream));
    }

    public Backend backend() {
        return backend;
    }

    /**
     * Makes a buffer of the host runtime's this device's copy of some memory, in the place of any other. What the
     * buffer holds is taken as the newest contents, which the owner brings home itself. Adopting the same buffer again
     * does nothing.
     *
     * @param address that of the first element, after which the rows lie end to end
     */
    public void adopt(Memory memory, long address) {
        int alignment = Math.min(Integer.lowestOneBit(memory.elementBytes()), Long.BYTES);
        if (address == 0 || address % alignment != 0 || memory.bytes() == 0) {
            throw new IllegalArgumentException("cannot adopt %,d bytes at 0x%x: there must be some, at a multiple of %d"
                    .formatted(memory.bytes(), address, alignment));
        }
        Optional<CudaCopy> earlier = copyOf(memory);
        if (earlier.filter(copy -> copy.pitched().address() == address).isPresent()) {
            return;
        }
        memory.residency().markScratch();
        earlier.ifPresent(memory.residency()::evict);
        backend.locked(backend.adopt(memory, address)::markWritten);
    }

    /** Announces that the owner has changed an adopted buffer, or has queued work that will. */
    public void markChanged(Memory memory) {
        backend.locked(copyOf(memory)
                .orElseThrow(() -> new IllegalArgumentException("this memory has not been adopted"))::markWritten);
    }

    private Optional<CudaCopy> copyOf(Memory memory) {
        return Optional.ofNullable(backend.existingCopyOf(memory));
    }

    /**
     * Runs steps without launching their kernels, so that all that they need is compiled, allocated and uploaded. What
     * they would replace is unspecified until they really run, unless it is adopted, in which case it is untouched.
     */
    public void rehearse(Runnable steps) {
        backend.rehearse(steps);
    }

    /** Throws the first failure of a step. It waits for the stream only if a step in it can fail, and never in a capture. */
    public void reportFailures() {
        if (backend.mayHaveFailed() && !backend.lockedGet(backend.context::isCapturing)) {
            backend.finish();
        }
    }

    /** Waits for the stream, and throws the first failure of a step, whether it ran by itself or in a CUDA graph. */
    public void finish() {
        backend.finish();
        backend.locked(backend.records::reportReplays);
    }

    /** Waits for the stream and frees what this device made. No CUDA graph that holds its steps may run again. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            Teardown teardown = new Teardown();
            teardown.attempt(() -> backend.locked(backend.records::reportReplays));
            teardown.attempt(backend::close);
            teardown.finish();
        }
    }
}
