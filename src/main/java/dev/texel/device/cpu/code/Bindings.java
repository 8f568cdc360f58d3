package dev.texel.device.cpu.code;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** What generated code is given for one launch. */
public final class Bindings {
    private static final int AXES = 3;
    private static final MemorySegment STAND_IN = Arena.global().allocate(Long.BYTES);

    private final long[] numbers;
    private final MemorySegment[] segments;

    private final boolean fitsInts;

    private Bindings(long[] numbers, MemorySegment[] segments, boolean fitsInts) {
        this.fitsInts = fitsInts;
        this.numbers = numbers;
        this.segments = segments;
    }

    public static Bindings of(Arguments arguments, MemorySegment[] segments) {
        int next = arguments.scalars().length;
        long[] numbers = Arrays.copyOf(arguments.scalars(), next + AXES + 2 * segments.length);
        for (long extent : arguments.extents()) {
            numbers[next++] = extent;
        }
        long largest = arguments.extents()[0];
        for (Memory memory : arguments.memories()) {
            largest = Math.max(largest, memory.whole().elements());
            numbers[next++] = memory.width();
            numbers[next++] = memory.height();
        }
        MemorySegment[] probeable = segments.clone();
        Arrays.setAll(probeable, slot -> segments[slot].byteSize() == 0 ? STAND_IN : segments[slot]);
        return new Bindings(numbers, probeable, largest <= Integer.MAX_VALUE);
    }

    /** Tells whether an int holds every index, and the number of every element. */
    public boolean fitsInts() {
        return fitsInts;
    }

    /** Returns the program's arguments, then the extents of the space, then each memory's width and height. */
    public long[] numbers() {
        return numbers;
    }

    /** Returns the bytes of each memory. An empty one is given a few, which only {@link StatementWriter#probe} reads. */
    public MemorySegment[] segments() {
        return segments;
    }

    /** Returns the length of {@link #numbers}. */
    public static int count(Program program) {
        return width(program, program.memories().size());
    }

    /** Returns the place of an extent in {@link #numbers}. */
    public static int extent(Program program, int axis) {
        return program.arguments().size() + axis;
    }

    /** Returns the place of a memory's width in {@link #numbers}. Its height is next. */
    public static int width(Program program, int slot) {
        return extent(program, AXES) + 2 * slot;
    }
}
