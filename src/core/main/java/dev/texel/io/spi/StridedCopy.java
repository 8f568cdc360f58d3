package dev.texel.io.spi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Copies a box of elements, of this many bytes each, between two arrays whose axes lie in different orders. */
record StridedCopy(int bytes, MemorySegment from, MemorySegment to) {
    /** Fewer elements than this do not repay the start of a loop. */
    private static final int SHORT_LOOP = 16;

    /** One axis of the box, with the bytes between neighbours on either side. */
    record Loop(int count, long fromStep, long toStep) {
        Loop withCount(int other) {
            return new Loop(other, fromStep, toStep);
        }
    }

    void run(List<Loop> loops, long at, long into) {
        List<Loop> nest = new ArrayList<>(loops);
        // Stores to neighbouring places go innermost, since scattered stores cost more than scattered loads.
        nest.sort(Comparator.comparing((Loop loop) -> loop.count() >= SHORT_LOOP)
                .thenComparing(Comparator.comparingLong(Loop::toStep).reversed()));
        run(nest, 0, at, into);
    }

    private void run(List<Loop> nest, int level, long at, long into) {
        Loop loop = nest.get(level);
        if (level == nest.size() - 1) {
            line(loop, at, into);
            return;
        }
        for (int i = 0; i < loop.count(); i++) {
            run(nest, level + 1, at + i * loop.fromStep(), into + i * loop.toStep());
        }
    }

    private void line(Loop loop, long at, long into) {
        for (int i = 0; i < loop.count(); i++, at += loop.fromStep(), into += loop.toStep()) {
            switch (bytes) {
                case 1 -> to.set(JAVA_BYTE, into, from.get(JAVA_BYTE, at));
                case 2 -> to.set(JAVA_SHORT_UNALIGNED, into, from.get(JAVA_SHORT_UNALIGNED, at));
                case 4 -> to.set(JAVA_INT_UNALIGNED, into, from.get(JAVA_INT_UNALIGNED, at));
                default -> to.set(JAVA_LONG_UNALIGNED, into, from.get(JAVA_LONG_UNALIGNED, at));
            }
        }
    }
}
