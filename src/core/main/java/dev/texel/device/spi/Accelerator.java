package dev.texel.device.spi;

import dev.texel.data.memory.Memory;
import dev.texel.data.memory.MemoryUse;
import dev.texel.data.memory.Replica;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.kernel.KernelException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A device with memory of its own and a queue of work, which runs in order while the host goes on.
 *
 * <p>Any thread may read a result or close data at any time, so every call to the driver is made with {@link #lock}
 * held. That lock is always taken last: nothing that holds it waits for data or for another device.
 *
 * @param <C> the device's copies of data
 */
public abstract class Accelerator<C extends DeviceCopy> extends CompilingBackend {
    final DriverLock lock = new DriverLock(cancellation);
    final FailureLog failures = new FailureLog();
    final ExposedCopies exposed = new ExposedCopies();
    final LongLaunches longLaunches = new LongLaunches();
    private final Class<C> copyType;
    private final Set<DeviceCopy> copies = new HashSet<>();
    private final MemorySegment records = Arena.ofAuto().allocate(FailureLog.RECORD, FailureLog.RECORDS);
    UnaryOperator<Memory> proxies = UnaryOperator.identity();
    private boolean abandoned;
    private boolean destroyed;

    protected Accelerator(Class<C> copyType) {
        this.copyType = copyType;
    }

    /** Allocates room for some memory, or throws {@link DeviceMemoryException}. */
    protected abstract C allocate(Memory memory);

    /** Waits until the queue is empty. */
    protected abstract void synchronize();

    /** Waits as {@link #synchronize} does, and copies the first of the {@link FailureLog}'s records, as many as fit. */
    protected abstract void readFailures(MemorySegment host);

    /** Sets all of the {@link FailureLog}'s records on the device to zero. */
    protected abstract void clearFailures();

    /**
     * Sets an int among the {@link FailureLog}'s records to 1, past the queue and whatever is running. Unlike every
     * other call, this one comes without the lock. The write must have arrived when it returns.
     */
    protected abstract void raiseFlag(long offset);

    /** Frees what is left, once every copy is gone. */
    protected abstract void destroy();

    /** Tells whether a fault has ended the context, and has been thrown. */
    protected boolean isLost() {
        return false;
    }

    /** Makes one run of all the steps until the result is closed. Any other step is a run by itself. */
    public final ExposedCopies beginRun() {
        return exposed.open();
    }

    /** Runs calls to the driver with the lock held. */
    public final void locked(Runnable calls) {
        lock.lock();
        try {
            calls.run();
        } finally {
            lock.unlock();
        }
    }

    /** Runs calls to the driver with the lock held, and returns their result. */
    public final <T> T lockedGet(Supplier<T> calls) {
        lock.lock();
        try {
            return calls.get();
        } finally {
            lock.unlock();
        }
    }

    /** Returns this device's copy of some memory, current or not, if it has one. It allocates nothing. */
    public final @Nullable C existingCopyOf(Memory memory) {
        for (Replica replica : memory.residency().replicas()) {
            if (replica instanceof DeviceCopy copy && copy.accelerator.equals(this)) {
                return copyType.cast(copy);
            }
        }
        return null;
    }

    /** Returns this device's copy of some memory, which it allocates if there is none. Call it without the lock. */
    public final C copyOf(Memory memory) {
        C existing = existingCopyOf(memory);
        if (existing != null) {
            return existing;
        }
        memory.residency().requireOpen();
        Memory proxy = proxies.apply(memory);
        if (!proxy.equals(memory)) {
            return copyOf(proxy);
        }
        MemoryUse.DEVICES.beforeGrowth(memory.bytes());
        return register(lockedGet(() -> allocate(memory)));
    }

    /** Has launches use the copy of another memory, its proxy, in the place of each one that has no copy here. */
    public final void redirect(UnaryOperator<Memory> proxies) {
        this.proxies = proxies;
    }

    /** Makes a new copy known to this device and to its data. Call it without the lock. */
    protected final C register(C copy) {
        locked(() -> copies.add(copy));
        try {
            copy.residency.attach(copy);
        } catch (IllegalStateException closed) {
            copy.release();
            throw closed;
        }
        return copy;
    }

    final void forget(DeviceCopy copy) {
        copies.remove(copy);
        awaitIdle();
        copy.free();
        destroyIfUnused();
    }

    /** A lost device does nothing more, and freeing its data is no reason to hear of that again. */
    private void awaitIdle() {
        if (!isLost()) {
            synchronize();
        }
    }

    /** Waits for the queue, and learns which launches failed. */
    final void settle() {
        int used = failures.recordsInUse();
        if (used == 0) {
            synchronize();
        } else {
            readFailures(records.asSlice(0, used * FailureLog.RECORD.byteSize()));
            if (failures.collect(records)) {
                clearFailures();
            }
            longLaunches.noteEnded();
        }
    }

    private void settleIfOpen() {
        if (!destroyed) {
            settle();
        }
    }

    @Override
    public final boolean isHeldByAnother() {
        return longLaunches.areAnotherThreads();
    }

    @Override
    public final void awaitOthers(Patience patience) {
        if (isHeldByAnother()) {
            longLaunches.await(info().name(), patience, () -> locked(this::settleIfOpen));
        }
    }

    /** Tells whether a launch that can fail has been queued since the last wait. */
    public final boolean mayHaveFailed() {
        lock.lock();
        try {
            return failures.recordsInUse() > 0;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final void supervise() {
        failures.stops.request(this::reasonToStop, record -> raiseFlag(FailureLog.stopOffset(record)));
    }

    /** A thread that is interrupted while it does something else has not given up on its launches. */
    private Cancellation.@Nullable Reason reasonToStop(Thread launcher) {
        return lock.isUsedBy(launcher) || cancellation().isClosingInHaste()
                ? cancellation().reasonFor(launcher)
                : null;
    }

    @Override
    public final void finish() {
        locked(() -> {
            settle();
            failures.reportOwn();
        });
        exposed.deliver();
    }

    @Override
    public final void close() {
        Teardown teardown = new Teardown();
        attempt(
                teardown,
                () -> locked(() -> {
                    settle();
                    KernelException failure = failures.drain();
                    if (failure != null) {
                        throw failure;
                    }
                }));
        for (DeviceCopy copy : lockedGet(() -> List.copyOf(copies))) {
            attempt(teardown, () -> copy.residency.evict(copy));
        }
        attempt(teardown, () -> locked(this::end));
        teardown.finish();
    }

    /** Takes a step of closing. The loss of the device is reported only by the step that finds it. */
    private void attempt(Teardown teardown, Runnable step) {
        boolean known = isLost();
        teardown.attempt(() -> {
            try {
                step.run();
            } catch (DeviceException e) {
                if (!known) {
                    throw e;
                }
            }
        });
    }

    @Override
    public final void abandon() {
        locked(() -> {
            abandoned = true;
            destroyIfUnused();
        });
    }

    /** An abandoned device lasts as long as its data, whose only current contents it may hold. */
    private void destroyIfUnused() {
        if (abandoned && copies.isEmpty() && !destroyed) {
            awaitIdle();
            end();
        }
    }

    private void end() {
        destroyed = true;
        failures.stops.endAll();
        longLaunches.noteEnded();
        destroy();
    }
}
