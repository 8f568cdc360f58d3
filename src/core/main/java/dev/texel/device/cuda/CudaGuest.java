package dev.texel.device.cuda;

import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.device.cuda.driver.Cuda;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.GuestDevice;
import dev.texel.device.spi.Teardown;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * The {@code cuda} device as a guest of another runtime, in whose context it works.
 *
 * <p>In the owner's stream, a step may run during a capture into a CUDA graph, once it has run or been {@linkplain
 * #rehearse rehearsed}. The graph holds the step's values as they were, and a copy into each texture that was stale.
 * So call {@link #markChanged} first for all that may change between replays, and keep the step and its data reachable.
 */
public final class CudaGuest implements GuestDevice {
    private final CudaBackend backend;
    private final boolean inOwnersStream;
    private final Runnable followOwner;
    private boolean closed;

    private CudaGuest(CudaBackend backend, boolean inOwnersStream, Runnable followOwner) {
        this.backend = backend;
        this.inOwnersStream = inOwnersStream;
        this.followOwner = followOwner;
    }

    /**
     * Returns a device that queues its work in the owner's stream, so that neither waits for the other.
     *
     * @param context a {@code CUcontext}, which must outlive the device
     * @param stream gives the {@code CUstream} at each turn; before it gives another, the owner has waited for the last
     */
    public static CudaGuest inStream(long context, DeviceSettings settings, LongSupplier stream) {
        CudaBackend backend = open(context, stream.getAsLong(), settings);
        return new CudaGuest(backend, true, () -> {
            long current = stream.getAsLong();
            backend.locked(() -> backend.context.moveTo(current));
        });
    }

    /** Returns a device in the context that is current on this thread, whose owner's stream can only be waited for. */
    public static CudaGuest besideStream(DeviceSettings settings, Runnable waitForOwner) {
        return new CudaGuest(open(currentContext(settings), 0, settings), false, waitForOwner);
    }

    private static CudaBackend open(long context, long stream, DeviceSettings settings) {
        return CudaBackend.on(CudaContext.foreign(CudaDriver.load(settings), context, stream), settings);
    }

    private static long currentContext(DeviceSettings settings) {
        Cuda cuda = CudaDriver.load(settings);
        long context = Cuda.result(out -> cuda.check(CudaFunction.CTX_GET_CURRENT, out, 0, 0));
        if (context == 0) {
            throw new DeviceException("no CUDA context is current on this thread");
        }
        return context;
    }

    @Override
    public Backend backend() {
        return backend;
    }

    @Override
    public void adopt(Memory memory, long buffer, long offset) {
        long address = buffer + offset;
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

    @Override
    public void markChanged(Memory memory) {
        backend.locked(copyOf(memory)
                .orElseThrow(() -> new IllegalArgumentException("this memory has not been adopted"))::markWritten);
    }

    private Optional<CudaCopy> copyOf(Memory memory) {
        return Optional.ofNullable(backend.existingCopyOf(memory));
    }

    @Override
    public void enter() {
        followOwner.run();
    }

    /** In the owner's stream it waits only to learn whether a step that can fail has, and never during a capture. */
    @Override
    public void leave() {
        if (!inOwnersStream || (backend.mayHaveFailed() && !backend.lockedGet(backend.context::isCapturing))) {
            backend.finish();
        }
    }

    @Override
    public void rehearse(Runnable steps) {
        if (inOwnersStream) {
            backend.rehearse(steps);
        } else {
            GuestDevice.super.rehearse(steps);
        }
    }

    /** Also throws the first failure of a step in a CUDA graph. No graph that holds its steps may run again. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            Teardown teardown = new Teardown();
            if (!backend.context.isLost()) {
                teardown.attempt(() -> backend.locked(backend.records::reportReplays));
            }
            teardown.attempt(backend::close);
            teardown.finish();
        }
    }
}
