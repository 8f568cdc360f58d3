package dev.texel.device.spi;

import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Replica;
import dev.texel.data.memory.Residency;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * An image or buffer in an {@link Accelerator}'s memory. This class decides when bytes move, and a subclass moves
 * them; its methods are called with the accelerator's lock held. Even an empty buffer must have room for one element,
 * which a failed range check may read.
 */
public abstract class DeviceCopy implements Replica {
    final Accelerator<?> accelerator;
    final Residency residency;
    final FailureLog.Taint taint = new FailureLog.Taint();
    private final ElementRange whole;
    private final int elementBytes;
    private final AtomicReference<@Nullable ElementRange> stale;
    private long version;
    private boolean released;

    protected DeviceCopy(Accelerator<?> accelerator, Memory memory) {
        this.accelerator = accelerator;
        this.residency = memory.residency();
        this.whole = memory.whole();
        this.elementBytes = memory.elementBytes();
        this.stale = new AtomicReference<>(whole);
    }

    /** Uploads a part of {@code host}, which holds all of the memory, and returns when it no longer reads that. */
    protected abstract void copyIn(MemorySegment host, ElementRange part);

    /** Copies everything to the host, and returns when it is there. The device is idle. */
    protected abstract void copyOut(MemorySegment host);

    /** Sets every byte to zero. */
    protected abstract void clear();

    /** Destroys the textures over this copy, and then frees it. The device is idle. */
    protected abstract void free();

    public final ElementRange whole() {
        return whole;
    }

    public final int elementBytes() {
        return elementBytes;
    }

    /** Returns a number that grows with each change, so that whatever is made from this can tell that it is stale. */
    public final long version() {
        return version;
    }

    /** Notes that the device is changing the contents, which makes this copy the only current one. */
    public final void markWritten() {
        stale.set(null);
        version++;
        residency.writtenOn(this);
    }

    /** Tells whether this is a current copy of a memory whose bytes on the host nobody else can reach. */
    final boolean standsFor(Memory memory) {
        return residency.equals(memory.residency())
                && !released
                && stale.get() == null
                && !residency.exposure().isShared();
    }

    /** Brings the contents up to date. It is called without the lock, since it may have to wait for another device. */
    final void refresh() {
        if (stale.get() == null) {
            return;
        }
        MemorySegment host = residency.isBlank() ? null : residency.forReading();
        accelerator.locked(() -> {
            requireLive();
            residency.sharedWithDevice();
            ElementRange part = stale.getAndSet(null);
            try {
                upload(host, part);
            } catch (RuntimeException e) {
                invalidate(whole);
                throw e;
            }
        });
    }

    /** Gives the host what only this copy holds, and takes the host's bytes to change from now on. Hold no lock. */
    final void handBack() {
        residency.takeBack(this);
    }

    private void upload(@Nullable MemorySegment host, @Nullable ElementRange part) {
        if (part == null || part.elements() == 0) {
            return;
        }
        if (host == null) {
            clear();
        } else {
            copyIn(host, part);
            accelerator.counters().uploadedBytes.addAndGet(part.elements() * elementBytes);
        }
        version++;
    }

    @Override
    public final void download(MemorySegment host) {
        accelerator.awaitOthers(Patience.UNLIMITED);
        accelerator.locked(() -> {
            accelerator.settle();
            taint.report();
            if (whole.elements() > 0) {
                copyOut(host);
            }
            accelerator.counters().downloadedBytes.addAndGet(host.byteSize());
        });
    }

    @Override
    public final void invalidate(ElementRange changed) {
        stale.updateAndGet(known -> known == null ? changed : known.union(changed));
    }

    @Override
    public final void release() {
        accelerator.locked(() -> {
            if (!released) {
                released = true;
                accelerator.forget(this);
            }
        });
    }

    final void requireLive() {
        if (released) {
            throw new IllegalStateException("this image or buffer is closed");
        }
    }
}
