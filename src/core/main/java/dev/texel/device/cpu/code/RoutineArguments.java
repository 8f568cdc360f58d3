package dev.texel.device.cpu.code;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** What generated code is given for one launch. */
public final class RoutineArguments {
    // The places of one memory's numbers. LAST holds the index of its last element.
    public static final int WIDTH = 0;
    public static final int HEIGHT = 1;
    public static final int LAST = 2;
    static final int ADDRESS = 3;
    static final int PER_MEMORY = 4;

    private static final int AXES = 3;

    /** Takes the place of an empty memory, and is as large as any element. */
    private static final MemorySegment STAND_IN = Arena.global().allocate(4 * Double.BYTES);

    private final long[] numbers;
    private final MemorySegment[] segments;
    private final LocalArrays localArrays;
    private final boolean fitsInts;

    private RoutineArguments(long[] numbers, MemorySegment[] segments, LocalArrays localArrays, boolean fitsInts) {
        this.localArrays = localArrays;
        this.fitsInts = fitsInts;
        this.numbers = numbers;
        this.segments = segments;
    }

    public static RoutineArguments of(Arguments arguments, MemorySegment[] segments) {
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
            numbers[next++] = Math.max(memory.whole().elements() - 1, 0);
            numbers[next++] = probeable[slot].address();
        }
        return new RoutineArguments(numbers, probeable, LocalArrays.NONE, largest <= Integer.MAX_VALUE);
    }

    public RoutineArguments with(LocalArrays arrays) {
        return new RoutineArguments(numbers, segments, arrays, fitsInts);
    }

    /** Returns arguments for warming code up: every number is 0, and each memory is three elements of zeros. */
    public static RoutineArguments scratch(Program program, Arena arena) {
        long[] numbers = new long[count(program)];
        MemorySegment[] segments = new MemorySegment[program.memories().size()];
        for (int slot = 0; slot < segments.length; slot++) {
            segments[slot] = arena.allocate(3L * program.memories().get(slot).elementBytes());
            numbers[memory(program, slot) + ADDRESS] = segments[slot].address();
        }
        return new RoutineArguments(numbers, segments, LocalArrays.NONE, true);
    }

    /** Tells whether an int holds every index, and the number of every element. */
    public boolean fitsInts() {
        return fitsInts;
    }

    /** Returns the program's arguments, then the extents of the space, then the numbers of each memory. */
    public long[] numbers() {
        return numbers;
    }

    /** Returns the bytes of each memory. An empty one is given an element, which only probes and prefetches read. */
    public MemorySegment[] segments() {
        return segments;
    }

    public LocalArrays localArrays() {
        return localArrays;
    }

    /** Returns the length of {@link #numbers}. */
    public static int count(Program program) {
        return memory(program, program.memories().size());
    }

    /** Returns the place of an extent in {@link #numbers}. */
    public static int extent(Program program, int axis) {
        return program.arguments().size() + axis;
    }

    /** Returns the place of a memory's first number in {@link #numbers}. */
    public static int memory(Program program, int slot) {
        return extent(program, AXES) + PER_MEMORY * slot;
    }
}
