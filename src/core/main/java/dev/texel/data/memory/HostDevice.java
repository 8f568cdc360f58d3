package dev.texel.data.memory;

import java.lang.foreign.MemorySegment;

/**
 * How a device that works in the host's own bytes reaches them. Its results count as being on the device until anyone
 * else uses them, so that closing it loses the very scratch data that closing a GPU would.
 */
public final class HostDevice {
    private volatile boolean closed;

    /** Returns the newest contents for a task that only reads them. */
    public MemorySegment forReading(Memory memory) {
        MemorySegment held = memory.residency().heldBy(this);
        return held != null ? held : memory.residency().forReading();
    }

    /** Returns the newest contents for a task that changes them. */
    public MemorySegment forWriting(Memory memory) {
        Residency residency = memory.residency();
        MemorySegment held = residency.heldBy(this);
        return held != null ? held : residency.hold(this, residency.forWriting());
    }

    /** Returns the bytes for a task that replaces all of them. */
    public MemorySegment forOverwriting(Memory memory) {
        Residency residency = memory.residency();
        MemorySegment held = residency.heldBy(this);
        return held != null ? held : residency.hold(this, residency.forOverwriting());
    }

    boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
    }
}
