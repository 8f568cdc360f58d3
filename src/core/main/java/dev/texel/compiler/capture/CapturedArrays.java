package dev.texel.compiler.capture;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Map;
import java.util.WeakHashMap;

/** Off-heap copies of the primitive arrays that kernels index at run time. A copy lives as long as its array. */
final class CapturedArrays {
    private static final Map<Object, Memory> MIRRORS = new WeakHashMap<>();

    private CapturedArrays() {}

    /** Returns the copy of an array, up to date. It is written, and so uploaded again, only if the array changed. */
    static synchronized Memory mirror(Object array) {
        Memory mirror = MIRRORS.computeIfAbsent(array, CapturedArrays::allocate);
        MemorySegment contents = bytes(array);
        if (mirror.residency().forReading().mismatch(contents) >= 0) {
            mirror.residency().forOverwriting().copyFrom(contents);
        }

        return mirror;
    }

    private static Memory allocate(Object array) {
        Component component = switch (array) {
            case byte[] _, boolean[] _ -> Component.UINT8;
            case short[] _, char[] _ -> Component.UINT16;
            case int[] _, float[] _ -> Component.INT32;
            default -> Component.INT64;
        };
        return new Memory(new Format(component, 1), Array.getLength(array), 1, 1, null);
    }

    private static MemorySegment bytes(Object array) {
        return switch (array) {
            case byte[] values -> MemorySegment.ofArray(values);
            case short[] values -> MemorySegment.ofArray(values);
            case char[] values -> MemorySegment.ofArray(values);
            case int[] values -> MemorySegment.ofArray(values);
            case long[] values -> MemorySegment.ofArray(values);
            case float[] values -> MemorySegment.ofArray(values);
            case double[] values -> MemorySegment.ofArray(values);
            default -> bytes((boolean[]) array);
        };
    }

    private static MemorySegment bytes(boolean[] flags) {
        byte[] values = new byte[flags.length];
        for (int i = 0; i < flags.length; i++) {
            values[i] = (byte) (flags[i] ? 1 : 0);
        }
        return MemorySegment.ofArray(values);
    }
}
