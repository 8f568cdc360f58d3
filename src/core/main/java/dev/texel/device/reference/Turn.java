package dev.texel.device.reference;

import dev.texel.data.memory.AccessObserver;
import dev.texel.data.memory.Memory;
import org.jspecify.annotations.Nullable;

/** The index or work-item that a thread of the reference device is running. */
public interface Turn {

    /** Looks for races in a launch that runs on the data itself. */
    interface Watcher {

        /** Is told of each access to an image or buffer, before it is made. */
        void access(Turn turn, Memory memory, long element, AccessKind kind);

        /** Tells whether two indices, or two work-groups, have raced. */
        boolean hasRace();
    }

    /** Returns the calling thread's turn, if it is running a kernel. */
    static @Nullable Turn current() {
        return AccessObserver.current() instanceof Turn turn ? turn : null;
    }

    @Nullable
    Watcher watcher();

    /** Returns the place of the index, or of the item's work-group, in row-major order. */
    long part();

    /**
     * Throws if an access races with one by another item of the same work-group.
     *
     * @param owner a {@link Memory}, or {@link NamedElements}
     */
    void noteInGroup(Object owner, long element, AccessKind kind);
}
