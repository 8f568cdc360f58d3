package dev.texel.device.cpu.code;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** What generated code is given for one launch. */
public final class Bindings {
    // The numbers of one memory.
    static final int WIDTH = 0;
    static final int HEIGHT = 1;
    static final int ADDRESS = 2;
    static final int PER_MEMORY = 3;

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
        long[] numbers = Arrays.copyOf(arguments.scalars(), next + AXES + PER_MEMORY * segments.length);
        for (long extent : arguments.extents()) {
            numbers[next++] = extent;
        }
        long largest = arguments.extents()[0];
        MemorySegment[] probeable = new MemorySegment[segments.length];
        for (int slot = 0; slot < segments.length; slot++) {
            Memory memory = arguments.memories()[slot];
            probeable[slot] = segments[slot].byteSize() == 0 ? STAND_IN : segments[slot];
            largest = Math.max(largest, memory.whole().elements());
            numbers[next++] = memory.width();
            numbers[next++] = memory.height();
            numbers[next++] = probeable[slot].address();
        }
        return new Bindings(numbers, probeable, largest <= Integer.MAX_VALUE);
    }

    /** Returns bindings in which every number is 0, and each memory has two elements, all zeros. */
    public static Bindings scrap(Program program, Arena arena) {
        long[] numbers = new long[count(program)];
        MemorySegment[] segments = new MemorySegment[program.memories().size()];
        for (int slot = 0; slot < segments.length; slot++) {
            segments[slot] = arena.allocate(2L * program.memories().get(slot).elementBytes());
            numbers[width(program, slot) + ADDRESS] = segments[slot].address();
        }
        return new Bindings(numbers, segments, true);
    }

    /** Tells whether an int holds every index, and the number of every element. */
    public boolean fitsInts() {
        return fitsInts;
    }

    /** Returns the program's arguments, then the extents of the space, then each memory's width, height and address. */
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
        return extent(program, AXES) + PER_MEMORY * slot;
    }
}
