package dev.texel.device.reference;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.texel.data.Component;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Some numbers that a launch writes, with copies from before it and from after its first run. */
final class SavedOutput {
    private final Component component;
    private final MemorySegment live;
    private final Arena arena;
    private final MemorySegment before;
    private MemorySegment result;

    SavedOutput(Component component, MemorySegment live, Arena arena) {
        this.component = component;
        this.live = live;
        this.arena = arena;
        this.before = copy();
        this.result = before;
    }

    void keepResult() {
        result = copy();
    }

    void restore() {
        live.copyFrom(before);
    }

    /** Returns the offset of the first number that differs from the kept result, or -1. All NaNs are alike. */
    long firstDifference() {
        long size = live.byteSize();
        for (long from = 0, found; (found = MemorySegment.mismatch(live, from, size, result, from, size)) >= 0; ) {
            long offset = (from + found) / component.bytes() * component.bytes();
            if (!isNaN(live, offset) || !isNaN(result, offset)) {
                return offset;
            }
            from = offset + component.bytes();
        }
        return -1;
    }

    long numberAt(long offset) {
        return offset / component.bytes();
    }

    private boolean isNaN(MemorySegment bytes, long offset) {
        return switch (component) {
            case FLOAT16 -> Float.isNaN(Float.float16ToFloat(bytes.get(JAVA_SHORT_UNALIGNED, offset)));
            case FLOAT32 -> Float.isNaN(bytes.get(JAVA_FLOAT_UNALIGNED, offset));
            case FLOAT64 -> Double.isNaN(bytes.get(JAVA_DOUBLE_UNALIGNED, offset));
            default -> false;
        };
    }

    private MemorySegment copy() {
        return arena.allocate(live.byteSize()).copyFrom(live);
    }
}
