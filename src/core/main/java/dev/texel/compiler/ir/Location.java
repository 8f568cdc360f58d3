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

    /** Returns a place in the work-group's memory, which is one row of elements as large as the access. */
    public static Location local(Value x, int bytes) {
        return new Location(LOCAL, x, Value.of(0), Value.of(0), Value.of(0), bytes);
    }

    /** Tells whether this is in the work-group's memory, which has no slot. */
    public boolean isLocal() {
        return memory.equals(LOCAL);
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
