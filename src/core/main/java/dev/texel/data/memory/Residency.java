package dev.texel.data.memory;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the newest contents of one {@link Memory} are, and the moves that keep every reader current.
 *
 * <p>The host's bytes are allocated on first use, so data that lives on a device costs the host nothing. This class's
 * lock is taken before a device's: a device that holds its own must not ask for the host's bytes.
 */
public final class Residency {
    private final ReentrantLock lock = new ReentrantLock();

    /** Guards a change of {@link #owner}. Devices take it under their own locks, so its holder must never wait. */
    private final Object ownerLock = new Object();

    private final AtomicInteger activeWriters = new AtomicInteger();
    private final long bytes;
    private final ElementRange whole;
    private final boolean wrapped;
    private final boolean readOnly;

    private @Nullable HostAllocation allocation;
    private volatile @Nullable MemorySegment host;
    private volatile Replica[] replicas = {};
    private volatile boolean scratch;
    private volatile boolean closed;

    /** The replica that is newer than the host. */
    private volatile @Nullable Replica owner;

    /** The host's bytes, while they are current. */
    private volatile @Nullable MemorySegment readable;

    /** The host's bytes, while they are current and no replica is. */
    private volatile @Nullable MemorySegment writable;

    Residency(long bytes, ElementRange whole, @Nullable MemorySegment wrapped) {
        this.bytes = bytes;
        this.whole = whole;
        this.wrapped = wrapped != null;
        this.readOnly = wrapped != null && wrapped.isReadOnly();
        this.host = wrapped;
    }

    /** Returns the host's bytes, after downloading any newer ones. */
    public MemorySegment forReading() {
        MemorySegment current = readable;
        return current != null ? current : updateHost();
    }

    /** Returns the host's bytes, up to date, and marks every replica as stale. */
    public MemorySegment forWriting() {
        MemorySegment current = writable;
        if (current == null) {
            current = forWriting(whole);
            writable = current;
        }
        return current;
    }

    /** Returns the host's bytes, up to date, and marks a part of every replica as stale. */
    public MemorySegment forWriting(ElementRange changed) {
        MemorySegment current = forReading();
        for (Replica replica : replicas) {
            replica.invalidate(changed);
        }
        return current;
    }

    /** Lends the host's bytes to a writer, who may run tasks between writes. */
    public void lend(Consumer<MemorySegment> writer) {
        activeWriters.incrementAndGet();
        try {
            writer.accept(forWriting());
        } finally {
            activeWriters.decrementAndGet();
        }
    }

    /** Tells whether the host's bytes may change with no further notice, so that no replica stays current. */
    public boolean isLent() {
        return activeWriters.get() > 0;
    }

    /** Returns the host's bytes to a caller who replaces all of them, so that nothing is downloaded first. */
    public MemorySegment forOverwriting() {
        owner = null;
        return forWriting();
    }

    private MemorySegment updateHost() {
        lock.lock();
        try {
            requireOpen();
            MemorySegment segment = host;
            if (segment == null) {
                allocation = new HostAllocation(bytes);
                segment = allocation.segment();
                host = segment;
            }
            Replica newest = owner;
            if (newest != null) {
                newest.download(segment);
            }
            synchronized (ownerLock) {
                // A closing device downloads at any time, so another may have become the owner meanwhile.
                if (Objects.equals(owner, newest)) {
                    owner = null;
                    readable = segment;
                }
            }
            return segment;
        } finally {
            lock.unlock();
        }
    }

    /** Tells whether the host's bytes are someone else's, who may free them while replicas exist. */
    public boolean isWrapped() {
        return wrapped;
    }

    /** Tells whether the owner of wrapped memory forbids writing it. */
    public boolean isReadOnly() {
        return readOnly;
    }

    /** Tells whether nobody has written the contents, which are then all zero. */
    public boolean isBlank() {
        return host == null && owner == null;
    }

    /** Tells whether this replica holds contents that the host lacks. */
    public boolean isOwnedBy(Replica replica) {
        return replica.equals(owner);
    }

    /** Notes that a replica is current, so that the host's next write must mark it as stale. */
    public void sharedWithDevice() {
        if (writable != null) {
            writable = null;
        }
    }

    /** Notes that a device is writing this replica, which makes every other copy stale. */
    public void writtenOn(Replica writer) {
        if (isOwnedBy(writer)) {
            return;
        }
        synchronized (ownerLock) {
            owner = writer;
            readable = null;
            writable = null;
        }
        for (Replica replica : replicas) {
            if (!replica.equals(writer)) {
                replica.invalidate(whole);
            }
        }
    }

    public void attach(Replica replica) {
        lock.lock();
        try {
            requireOpen();
            Replica[] more = Arrays.copyOf(replicas, replicas.length + 1);
            more[replicas.length] = replica;
            replicas = more;
        } finally {
            lock.unlock();
        }
    }

    /** Releases a replica, after downloading what it alone holds, unless that is scratch. */
    public void evict(Replica replica) {
        lock.lock();
        try {
            if (isOwnedBy(replica) && hostWantsResults()) {
                updateHost();
            }
        } finally {
            synchronized (ownerLock) {
                if (isOwnedBy(replica)) {
                    owner = null;
                }
            }
            replicas = Arrays.stream(replicas).filter(r -> !r.equals(replica)).toArray(Replica[]::new);
            lock.unlock();
            replica.release();
        }
    }

    private boolean hostWantsResults() {
        MemorySegment home = host;
        return !scratch && !closed && (home == null || home.scope().isAlive());
    }

    /** Tells whether a device holds results that the owner of wrapped memory is still to get. */
    private boolean owesResults() {
        return wrapped && owner != null && hostWantsResults();
    }

    /** Returns the replicas, in an array that the caller must not change. */
    public Replica[] replicas() {
        return replicas;
    }

    public void markScratch() {
        scratch = true;
    }

    /** Throws {@link IllegalStateException} if the data is closed. */
    public void requireOpen() {
        if (closed) {
            throw new IllegalStateException("this image or buffer is closed");
        }
    }

    /**
     * Closes memory that has become unreachable. The owner of wrapped memory does not expect a write from the cleaner's
     * thread, so results that are due to it stay on their device until that closes.
     */
    void reclaim() {
        if (!owesResults()) {
            close();
        }
    }

    /** Frees every copy, once the devices have done with theirs and wrapped memory has its results. */
    public void close() {
        lock.lock();
        try {
            if (owesResults()) {
                updateHost();
            }
        } finally {
            try {
                free();
            } finally {
                lock.unlock();
            }
        }
    }

    private void free() {
        if (closed) {
            return;
        }
        closed = true;
        readable = null;
        writable = null;
        owner = null;
        for (Replica replica : replicas) {
            replica.release();
        }
        replicas = new Replica[0];
        if (allocation != null) {
            allocation.free();
        }
    }
}
