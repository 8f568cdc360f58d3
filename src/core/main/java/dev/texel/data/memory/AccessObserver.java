package dev.texel.data.memory;

import java.lang.foreign.MemorySegment;

/**
 * A thread that sees every access that it makes to any {@link Memory}, and chooses the bytes accessed. The reference
 * device's threads are observers: that is how it finds races, and runs a kernel on a snapshot.
 */
public interface AccessObserver {
    /** Returns the bytes from which to read an element. */
    MemorySegment reading(Memory memory, long element);

    /** Returns the bytes in which to write an element. */
    MemorySegment writing(Memory memory, long element);

    /** Returns the bytes in which to add to an element atomically. */
    MemorySegment adding(Memory memory, long element);

    /** Notes that a texture is about to read the memory. */
    void sampling(Memory memory);
}
