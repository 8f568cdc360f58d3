package dev.texel.data.memory;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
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

    private final Custody custody = new Custody();
    private final Exposure exposure;
    private final long bytes;
    private final ElementRange whole;
    private final boolean wrapped;
    private final boolean readOnly;

    /** If the contents really lie elsewhere, this fills the host's bytes anew for each reader. */
    private final Memory.@Nullable Packing packing;

    /** The memory whose own bytes this one wraps, and which lends them for as long. */
    private final @Nullable Residency lender;

    private @Nullable HostAllocation allocation;
    private volatile @Nullable MemorySegment host;
    private volatile Replica[] replicas = {};
    private volatile boolean unreachable;
    private volatile boolean closed;

    /** The replica that is newer than the host. */
    private volatile @Nullable Replica owner;

    /** The host's bytes, while they are current. */
    private volatile @Nullable MemorySegment readable;

    /** The host's bytes, while they are current and no replica is. */
    private volatile @Nullable MemorySegment writable;

    Residency(long bytes, ElementRange whole, @Nullable MemorySegment wrapped, Memory.@Nullable Packing packing) {
        this.bytes = bytes;
        this.packing = packing;
        this.whole = whole;
        this.wrapped = wrapped != null;
        this.readOnly = wrapped != null && wrapped.isReadOnly();
        this.host = wrapped;
        this.exposure = new Exposure(wrapped != null || packing != null);
        this.lender = wrapped == null ? null : HostAllocation.userOf(wrapped);
        if (lender != null) {
            lender.beginLoan();
        }
    }

    /** Returns the host's bytes, after downloading any newer ones. */
    public MemorySegment forReading() {
        MemorySegment current = readable;
        if (current == null) {
            makeRoomOnHost();
            current = updateHost();
        }
        return current;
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
        requireUnpacked();
        if (custody.isLost()) {
            restartFromZeros();
        }
        MemorySegment current = forReading();
        invalidate(changed);
        return current;
    }

    /** Throws {@link IllegalStateException} if a write to the raw contents would not reach the packed elements. */
    public void requireUnpacked() {
        if (packing != null) {
            throw new IllegalStateException("this view of pixels with three channels has no raw contents to write: "
                    + "call set from plain Java, or write it in a task of the graph that owns its array");
        }
    }

    /** Returns the host's bytes to a writer who also reads them. */
    public MemorySegment forUpdating() {
        requireContents();
        return forWriting();
    }

    private void invalidate(ElementRange changed) {
        for (Replica replica : replicas) {
            replica.invalidate(changed);
        }
    }

    /** Lends the host's bytes to a writer, who may run tasks between writes. */
    public void lend(Consumer<MemorySegment> writer) {
        MemorySegment lent = beginLoan();
        try {
            writer.accept(lent);
        } finally {
            endLoan();
        }
    }

    private MemorySegment beginLoan() {
        MemorySegment lent = forWriting();
        exposure.beginLoan();
        return lent;
    }

    private void endLoan() {
        exposure.endLoan();
        // Another thread's task may have uploaded the bytes just as the loan began.
        invalidate(whole);
    }

    public Exposure exposure() {
        return exposure;
    }

    /** Returns the host's bytes to a caller who replaces all of them, so that nothing is downloaded first. */
    public MemorySegment forOverwriting() {
        owner = null;
        custody.reset();
        return forWriting();
    }

    /** Reclaiming waits for other data's locks, so it comes before this one is taken. */
    private void makeRoomOnHost() {
        if (host == null && !closed) {
            HostAllocation.makeRoom(bytes);
        }
    }

    private MemorySegment updateHost() {
        lock.lock();
        try {
            requireOpen();
            requireContents();
            MemorySegment segment = host;
            if (segment == null) {
                allocation = new HostAllocation(bytes, this);
                segment = allocation.segment();
                host = segment;
            }
            if (packing != null) {
                packing.unpack(segment);
                return segment;
            }
            Replica newest = owner;
            if (newest != null) {
                newest.download(segment);
            }
            synchronized (ownerLock) {
                // A closing device downloads at any time, so another may have become the owner meanwhile.
                if (Objects.equals(owner, newest)) {
                    owner = null;
                    custody.reset();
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

    /** Tells whether another memory has some of the same bytes on the host. */
    public boolean overlaps(Residency other) {
        MemorySegment these = home();
        MemorySegment those = other.home();
        return these != null
                && those != null
                && !equals(other)
                && Math.max(these.address(), those.address())
                        < Math.min(these.address() + these.byteSize(), those.address() + those.byteSize());
    }

    /** Returns the bytes in which the host keeps the contents, if it has any yet. */
    private @Nullable MemorySegment home() {
        return packing != null ? packing.bytes() : host;
    }

    /** Tells whether there are no contents, so that a write starts from zeros. */
    public boolean isBlank() {
        // In this order, since another thread's download sets the host's bytes and then clears the owner.
        return (owner == null && host == null && packing == null) || custody.isLost();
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
            custody.reset();
            readable = null;
            writable = null;
        }
        for (Replica replica : replicas) {
            if (!replica.equals(writer)) {
                replica.invalidate(whole);
            }
        }
    }

    /** Returns the host's bytes if this device was the last to write them, and nobody else has used them since. */
    @Nullable
    MemorySegment heldBy(HostDevice device) {
        return custody.isWith(device) ? host : null;
    }

    /** Notes that a device is writing the host's bytes, which it has just been given, and returns them. */
    MemorySegment hold(HostDevice device, MemorySegment current) {
        if (!exposure.isShared()) {
            synchronized (ownerLock) {
                custody.giveTo(device);
                readable = null;
                writable = null;
            }
        }
        return current;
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

    /** Downloads what a replica alone holds, if there is still somewhere to put it. */
    private void fetch(Replica replica) {
        if (isOwnedBy(replica) && hasHome()) {
            makeRoomOnHost();
            lock.lock();
            try {
                if (!closed) {
                    updateHost();
                }
            } finally {
                lock.unlock();
            }
        }
    }

    /** Gives the owner of wrapped memory a replica's results. */
    public void deliver(Replica replica) {
        fetch(replica);
        closeIfUnreachable();
    }

    /** Tells whether the data is unreachable, so that nobody is left to read or close it. */
    public boolean isUnreachable() {
        return unreachable;
    }

    /** Makes the host's bytes the only current ones. Results that a kernel's failure has spoiled are dropped. */
    public void takeBack(Replica replica) {
        try {
            fetch(replica);
        } finally {
            disown(replica);
            replica.invalidate(whole);
            closeIfUnreachable();
        }
    }

    /** Takes the newest contents from a replica unread, and tells whether it had them. */
    private boolean disown(Replica replica) {
        synchronized (ownerLock) {
            boolean owned = isOwnedBy(replica);
            if (owned) {
                owner = null;
            }
            return owned;
        }
    }

    /** Releases a replica, after downloading what it alone holds, unless that is scratch. */
    public void evict(Replica replica) {
        try {
            if (!custody.isScratch()) {
                fetch(replica);
            }
        } finally {
            lock.lock();
            try {
                if (disown(replica)) {
                    custody.drop();
                }
                replicas =
                        Arrays.stream(replicas).filter(r -> !r.equals(replica)).toArray(Replica[]::new);
            } finally {
                lock.unlock();
            }
            replica.release();
        }
    }

    private boolean hasHome() {
        MemorySegment home = home();
        return home == null || home.scope().isAlive();
    }

    /** Tells whether a device holds results that the owner of wrapped memory is still to get. */
    private boolean owesResults() {
        return wrapped && owner != null && hasHome();
    }

    /** Returns the replicas, in an array that the caller must not change. */
    public Replica[] replicas() {
        return replicas;
    }

    public void markScratch() {
        if (!wrapped) {
            custody.markScratch();
        }
    }

    private void restartFromZeros() {
        lock.lock();
        try {
            if (custody.isLost() && allocation != null) {
                allocation.segment().fill((byte) 0);
            }
            custody.reset();
        } finally {
            lock.unlock();
        }
    }

    /** Throws {@link IllegalStateException} if the contents have gone with a closed device. */
    public void requireContents() {
        custody.requireContents();
    }

    public boolean isClosed() {
        return closed;
    }

    /** Throws {@link IllegalStateException} if the data is closed, or the memory that it wraps is freed. */
    public void requireOpen() {
        if (closed) {
            throw new IllegalStateException("this image or buffer is closed");
        }
        if (wrapped && !hasHome()) {
            throw new IllegalStateException("the arena of this wrapped memory is closed");
        }
    }

    /**
     * Closes memory that has become unreachable. The owner of wrapped memory does not expect a write from the cleaner's
     * thread, so results that are due to it stay on their device until that next runs, finishes or closes.
     */
    void reclaim() {
        unreachable = true;
        closeIfUnreachable();
    }

    private void closeIfUnreachable() {
        if (unreachable && !owesResults()) {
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
        custody.reset();
        if (lender != null) {
            lender.endLoan();
        }
        for (Replica replica : replicas) {
            replica.release();
        }
        replicas = new Replica[0];
        if (allocation != null) {
            allocation.free();
        }
    }
}
