package dev.texel.tornado;

import dev.texel.compiler.bytecode.Members;
import dev.texel.data.Component;
import dev.texel.device.guest.ForeignData;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The objects whose numbers the adapter can copy and compare: {@link SharedData}, and Java's arrays of numbers. */
final class HostData {
    private HostData() {}

    static ForeignData describe(Object object) {
        return of(object).orElseThrow();
    }

    static Optional<ForeignData> of(Object object) {
        return Optional.ofNullable(
                switch (object) {
                    case byte[] it -> ForeignData.array(Component.INT8, MemorySegment.ofArray(it));
                    case short[] it -> ForeignData.array(Component.INT16, MemorySegment.ofArray(it));
                    case char[] it -> ForeignData.array(Component.UINT16, MemorySegment.ofArray(it));
                    case int[] it -> ForeignData.array(Component.INT32, MemorySegment.ofArray(it));
                    case long[] it -> ForeignData.array(Component.INT64, MemorySegment.ofArray(it));
                    case float[] it -> ForeignData.array(Component.FLOAT32, MemorySegment.ofArray(it));
                    case double[] it -> ForeignData.array(Component.FLOAT64, MemorySegment.ofArray(it));
                    default -> SharedData.is(object) ? SharedData.describe(object) : null;
                });
    }

    /** Returns the numbers that an object holds, itself or in its fields. */
    static Stream<ForeignData> inside(Object object) {
        return contentsOf(object).stream().flatMap(it -> of(it).stream());
    }

    /** Returns an object, and all that TornadoVM puts in its buffer by following its fields. */
    static Set<Object> contentsOf(Object object) {
        Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
        collect(object, found);
        return found;
    }

    private static void collect(Object object, Set<Object> found) {
        if (found.add(object) && !object.getClass().isArray() && !SharedData.is(object)) {
            fieldsOf(object).forEach(value -> collect(value, found));
        }
    }

    /** Returns the objects in those fields of an object that can be read. */
    static Stream<Object> fieldsOf(Object object) {
        return Members.instanceFields(object.getClass()).stream()
                .filter(field -> !field.getType().isPrimitive() && field.trySetAccessible())
                .flatMap(field -> Stream.ofNullable(Reflection.read(field, object)));
    }
}
