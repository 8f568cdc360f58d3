package dev.texel.device.opencl;

import dev.texel.compiler.ir.Program.MemorySlot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One buffer that holds copies of a kernel's memories, where they are too many to be its parameters. A memory is copied
 * in again only when it has changed, and one that the kernel writes is copied back after each launch.
 */
final class InputPool {
    private static final int ALIGNMENT = 32;
    private static final long STALE = -1;

    private final OpenClBackend backend;
    private final int[] slots;
    private final int[] written;
    private final @Nullable OpenClCopy[] held;
    private final long[] versions;
    private final long[] offsets;
    private OpenClAllocator.@Nullable Block block;

    /** Makes an empty pool for some of a program's memory slots. */
    InputPool(OpenClBackend backend, List<Integer> pooled, List<MemorySlot> memories) {
        int slotCount = memories.size();
        this.backend = backend;
        this.slots = pooled.stream().mapToInt(Integer::intValue).toArray();
        this.written = Arrays.stream(slots)
                .filter(slot -> memories.get(slot).written())
                .toArray();
        this.held = new OpenClCopy[slotCount];
        this.versions = new long[slotCount];
        this.offsets = new long[slotCount];
    }

    /** Brings the pool up to date with the copy that each slot has now, and returns its {@code cl_mem}. */
    long refresh(IntFunction<OpenClCopy> copies) {
        OpenClAllocator.Block current = block != null && holdsAll(copies) ? block : layOut(copies);
        for (int slot : slots) {
            OpenClCopy copy = copies.apply(slot);
            if (versions[slot] != copy.version() && copy.bytes() > 0) {
                backend.commands.copy(copy.buffer(), copy.offset(), current.handle(), offsets[slot], copy.bytes());
                backend.counters().copiedBytes.addAndGet(copy.bytes());
                versions[slot] = copy.version();
            }
        }
        return current.handle().address();
    }

    /** Queues the copies that take what a launch has written in the pool to where it belongs. */
    void writeBack(IntFunction<OpenClCopy> copies) {
        for (int slot : written) {
            OpenClCopy copy = copies.apply(slot);
            if (block != null && copy.bytes() > 0) {
                backend.commands.copy(block.handle(), offsets[slot], copy.buffer(), copy.offset(), copy.bytes());
                backend.counters().copiedBytes.addAndGet(copy.bytes());
            }
        }
    }

    private boolean holdsAll(IntFunction<OpenClCopy> copies) {
        for (int slot : slots) {
            if (!copies.apply(slot).equals(held[slot])) {
                return false;
            }
        }
        return true;
    }

    private OpenClAllocator.Block layOut(IntFunction<OpenClCopy> copies) {
        release();
        long end = 0;
        // Slots that hold the same memory must see each other's writes.
        Map<OpenClCopy, Long> placed = new HashMap<>();
        for (int slot : slots) {
            OpenClCopy copy = copies.apply(slot);
            held[slot] = copy;
            versions[slot] = STALE;
            if (placed.putIfAbsent(copy, end) == null) {
                end += Math.ceilDiv(Math.max(copy.bytes(), 1), ALIGNMENT) * ALIGNMENT;
            }
            offsets[slot] = placed.get(copy);
        }
        block = backend.allocator.buffer(end);
        return block;
    }

    /** Returns where a slot's copy starts in the buffer that the kernel reads it from: this one, or its own. */
    long offset(int slot, OpenClCopy copy) {
        return held[slot] != null ? offsets[slot] : copy.offset();
    }

    /** Frees the pool if it holds this copy, which is being freed. The next launch lays the pool out anew. */
    void remove(OpenClCopy copy) {
        if (Arrays.asList(held).contains(copy)) {
            release();
        }
    }

    void release() {
        OpenClAllocator.Block old = block;
        block = null;
        Arrays.fill(held, null);
        if (old != null) {
            backend.allocator.release(old);
        }
    }
}
