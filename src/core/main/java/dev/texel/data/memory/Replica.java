package dev.texel.data.memory;

import java.lang.foreign.MemorySegment;

/** A device's copy of some {@link Memory}. It must not refer to that memory strongly, or neither is ever reclaimed. */
public interface Replica {
    /** Waits for the device, then copies the contents to the host. */
    void download(MemorySegment host);

    /** Notes that these elements changed elsewhere. Takes no lock that is held while waiting for a device. */
    void invalidate(ElementRange changed);

    /** Waits for the device, then frees the copy. A second call does nothing. */
    void release();
}
