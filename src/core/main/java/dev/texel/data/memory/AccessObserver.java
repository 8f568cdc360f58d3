package dev.texel.data.memory;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A thread that sees every access that it makes to any {@link Memory}, and chooses the bytes accessed. The reference
 * device's threads are observers: that is how it finds races, and runs a kernel on a snapshot.
 */
public interface AccessObserver {
    /** The observer that a virtual thread works for. It cannot be one itself, since its class is final. */
    ScopedValue<AccessObserver> OF_VIRTUAL_THREAD = ScopedValue.newInstance();

    /** Returns the observer of this thread's accesses. On a platform thread that costs two tests of its class. */
    static @Nullable AccessObserver current() {
        Thread thread = Thread.currentThread();
        if (thread instanceof AccessObserver observer) {
            return observer;
        }
        return thread.isVirtual() && OF_VIRTUAL_THREAD.isBound() ? OF_VIRTUAL_THREAD.get() : null;
    }

    /** Returns the bytes from which to read an element. */
    MemorySegment reading(Memory memory, long element);

    /** Returns the bytes in which to write an element. */
    MemorySegment writing(Memory memory, long element);

    /** Returns the bytes in which to add to an element atomically. */
    MemorySegment adding(Memory memory, long element);

    /** Notes that a texture is about to read the memory. */
    void sampling(Memory memory);
}
