package dev.texel.data;

import dev.texel.data.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.function.Consumer;

/**
 * An image or a buffer: off-heap memory that is tied to no device. It starts as zeros.
 *
 * <p>Data moves to a device when a task needs it, stays there between runs, and comes back when the host reads it or
 * the device closes. Every reader sees the latest write. Any number of threads and devices may read data at once, and
 * threads may write distinct elements; other writes need the caller's own ordering, as an array's would.
 *
 * <p>Closing frees the memory at once, on every device; data that is never closed is freed once unreachable. After
 * {@link #close()}, access to the contents throws {@link IllegalStateException}.
 *
 * {@snippet :
 * try (Floats weights = Floats.allocate(1024)) {
 *     weights.write(bytes -> bytes.fill((byte) 0));
 * }
 * }
 */
public abstract sealed class Data implements AutoCloseable permits Image, Buffer {
    final Memory memory;

    Data(Memory memory) {
        this.memory = memory;
    }

    /** Returns the size of the raw contents. */
    public final long byteSize() {
        return memory.bytes();
    }

    /** Lends the raw contents, read-only, for the length of the call. They are in native byte order, with no gaps. */
    public final void read(Consumer<MemorySegment> reader) {
        try {
            reader.accept(memory.residency().forReading().asReadOnly());
        } finally {
            Reference.reachabilityFence(memory);
        }
    }

    /** Lends the raw contents for the length of the call, to be changed. */
    public final void write(Consumer<MemorySegment> writer) {
        try {
            memory.residency().lend(writer);
        } finally {
            Reference.reachabilityFence(memory);
        }
    }

    /** Lends the raw contents to a writer who replaces all of them, so that no device's copy is brought back first. */
    public final void overwrite(Consumer<MemorySegment> writer) {
        markChanged();
        write(writer);
    }

    /**
     * Promises that the owner of wrapped memory will call {@link #markChanged()} after each change, even one made
     * through another image or buffer. The data then stays on a GPU between runs, and results reach the owner when the
     * data is read or closed, or the device finishes or closes. Without the promise, each run uploads the wrapped
     * memory that it reads, and brings back what it writes before it returns. Other data is not affected.
     */
    public final void announceChanges() {
        memory.residency().exposure().announceChanges();
    }

    /**
     * Announces that the owner of wrapped memory has changed it. What the host holds now replaces every device's copy,
     * results that were never read back included.
     */
    public final void markChanged() {
        memory.residency().forOverwriting();
    }

    /**
     * Declares that only tasks need the contents, so that a closing device drops what it wrote and the host has not
     * read. Reading the data then throws {@link IllegalStateException}, on every device, until a write starts it again
     * from zeros. Wrapped memory is its owner's, and is never dropped.
     */
    public final void markScratch() {
        memory.residency().markScratch();
    }

    /** Waits for tasks that use this data, and frees it. Wrapped memory gets their results, and stays its owner's. */
    @Override
    public final void close() {
        memory.residency().close();
    }
}
