package dev.texel.device.guest;

import dev.texel.data.Format;
import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/**
 * Where a view lies in one of another runtime's objects, and how it reads the bytes there.
 *
 * @param offset in bytes, from the object's first number
 * @param unpadded whether it has pixels of three channels that lie end to end
 */
record ViewLayout(Object object, long offset, Format format, ElementRange whole, boolean unpadded) {
    /** Returns the layout of a view within an object, if the object's bytes hold all of the view's. */
    static Optional<ViewLayout> of(Memory view, Object object, MemorySegment objectBytes) {
        MemorySegment bytes = view.borrowed();
        if (bytes == null) {
            return Optional.empty();
        }
        long offset = bytes.address() - objectBytes.address();
        return offset >= 0 && offset + bytes.byteSize() <= objectBytes.byteSize()
                ? Optional.of(new ViewLayout(object, offset, view.format(), view.whole(), view.isPacked()))
                : Optional.empty();
    }
}
