package dev.texel.device.guest;

import dev.texel.data.Format;
import dev.texel.data.memory.Memory;
import dev.texel.device.reference.Positions;
import dev.texel.device.verify.Comparison;
import dev.texel.device.verify.RawNumbers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;

/** One of Texel's own images or buffers that a task writes, first on the JVM and then on the device. */
final class OwnOutput implements Comparison.Subject {
    private final Memory memory;
    private final Function<Format, OptionalDouble> bounds;
    private final MemorySegment before;
    private final MemorySegment expected;

    /** Saves what the memory holds before the task. */
    OwnOutput(Memory memory, Function<Format, OptionalDouble> bounds, Arena arena) {
        this.memory = memory;
        this.bounds = bounds;
        this.before = arena.allocate(memory.bytes());
        this.expected = arena.allocate(memory.bytes());
        copyTo(before);
    }

    /** Keeps what the JVM has written, and puts back what the device must start from. */
    void keepPrediction() {
        copyTo(expected);
        memory.residency().forOverwriting().copyFrom(before);
    }

    private void copyTo(MemorySegment zeros) {
        if (!memory.residency().isBlank()) {
            zeros.copyFrom(memory.residency().forReading());
        }
    }

    Comparison compare() {
        return Comparison.of(
                new RawNumbers(memory.format(), memory.residency().forReading()),
                new RawNumbers(memory.format(), expected),
                this);
    }

    @Override
    public OptionalDouble bound() {
        return bounds.apply(memory.format());
    }

    @Override
    public String explain(Comparison.Differences differences) {
        Comparison.Mismatch shown = Objects.requireNonNullElse(differences.firstBeyondBound(), differences.first());
        return shown.describe(Positions.element(memory, shown.element(), " of Texel's own image or buffer"));
    }
}
