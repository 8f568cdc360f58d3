package dev.texel.compiler.ir;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Some bytes of memory, in range: those at {@code z * slicePitch + y * rowPitch + x * elementBytes + part * bytes}. The
 * pitches are the device's own choice.
 *
 * @param x an int or a long, never negative; the other values are ints
 * @param part lies within the element, except that the {@code cpu} device uses larger ones to reach the next element
 * @param bytes 1, 2, 4 or 8
 */
public record Location(Pick memory, Value x, Value y, Value z, Value part, int bytes) {
    private static final Pick LOCAL = Pick.of(-1);
    private static final Pick PRIVATE = Pick.of(-2);

    /** Returns a place in the work-group's memory, which is one row of elements as large as the access. */
    public static Location local(Value x, int bytes) {
        return new Location(LOCAL, x, Value.of(0), Value.of(0), Value.of(0), bytes);
    }

    /** Tells whether this is in the work-group's memory, which has no slot. */
    public boolean isLocal() {
        return memory.equals(LOCAL);
    }

    /** Returns one of the {@link PrivateCells} that are as wide as a type. */
    public static Location privateCell(Value x, Type type) {
        int bytes = type.isWide() ? Long.BYTES : Integer.BYTES;
        return new Location(PRIVATE, x, Value.of(0), Value.of(0), Value.of(0), bytes);
    }

    /** Tells whether this is in the memory that each index has to itself. */
    public boolean isPrivate() {
        return memory.equals(PRIVATE);
    }

    /** Tells whether this is in an image or a buffer, and not in local or private memory. */
    public boolean hasSlot() {
        return !isLocal() && !isPrivate();
    }

    /** Returns the type in which these bytes are loaded and stored. */
    public Type type() {
        return bytes == Long.BYTES ? Type.LONG : Type.INT;
    }

    public List<Value> operands() {
        return List.of(memory.index(), x, y, z, part);
    }

    public Location map(UnaryOperator<Value> change) {
        return new Location(
                memory.map(change), change.apply(x), change.apply(y), change.apply(z), change.apply(part), bytes);
    }
}
