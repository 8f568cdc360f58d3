package dev.texel.device.cpu.code;

import java.lang.classfile.CodeBuilder;
import java.lang.foreign.MemorySegment;

/** How generated code reaches memory. Either way the program has already checked its own indices. */
public enum Addressing {
    /** Through each memory's segment, which checks the bounds again, and that its owner has not closed it. */
    SEGMENTS,

    /** By address, in one constant segment whose checks the JIT drops. The caller must keep the memory open. */
    DIRECT;

    /** Masking an address and an offset with this lets the JIT prove that their sum lies in the constant segment. */
    static final long ADDRESS_BITS = (1L << 61) - 1;

    /** Returns the fastest way to reach segments that stay open. Without native access, {@link #DIRECT} would warn. */
    public static Addressing fastest(MemorySegment[] segments) {
        boolean direct = Addressing.class.getModule().isNativeAccessEnabled();
        for (MemorySegment segment : segments) {
            direct &= (segment.address() & ~ADDRESS_BITS) == 0;
        }
        return direct ? DIRECT : SEGMENTS;
    }

    static void pushAllMemory(CodeBuilder code) {
        code.getstatic(Bytecode.describe(All.class), "MEMORY", Access.SEGMENT);
    }

    /** Shows the JIT the range of the address or offset on the stack, whose value does not change. */
    static void bound(CodeBuilder code) {
        code.loadConstant(ADDRESS_BITS).land();
    }

    /** Loaded only by code that is {@link #DIRECT}. */
    @SuppressWarnings("restricted") // Native access is enabled by then.
    static final class All {
        static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

        private All() {}
    }
}
