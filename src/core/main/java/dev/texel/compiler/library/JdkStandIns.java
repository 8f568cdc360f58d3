package dev.texel.compiler.library;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plain Java for the methods of the JDK that kernels may call, and whose own code no device can run. */
public final class JdkStandIns {
    private JdkStandIns() {}

    @Replaces(List.class)
    static boolean isEmpty(List<?> list) {
        int size = list.size();
        return size == 0;
    }

    @Replaces(List.class)
    static <T> T getFirst(List<T> list) {
        return list.get(0);
    }

    @Replaces(List.class)
    static <T> T getLast(List<T> list) {
        return list.get(list.size() - 1);
    }

    @Replaces(List.class)
    static <T> Iterator<T> iterator(List<T> list) {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < list.size();
            }

            @Override
            public T next() {
                return list.get(next++);
            }
        };
    }

    /**
     * Leaves out the JDK's test of {@code a == b}, since objects that a kernel made have no identity. An object equals
     * itself anyway.
     */
    @Replaces(Objects.class)
    static boolean equals(@Nullable Object a, @Nullable Object b) {
        return a == null ? b == null : a.equals(b);
    }

    @Replaces(System.class)
    @SuppressWarnings("ReferenceEquality") // An array that is copied onto itself.
    static void arraycopy(Object from, int start, Object to, int place, int length) {
        if (start < 0
                || place < 0
                || length < 0
                || start > Array.getLength(from) - length
                || place > Array.getLength(to) - length) {
            throw new IndexOutOfBoundsException();
        }
        boolean backwards = from == to && start < place;
        for (int step = 0; step < length; step++) {
            int offset = backwards ? length - 1 - step : step;
            moveElement(from, start + offset, to, place + offset);
        }
    }

    /** An intrinsic, since Java has no one way to read arrays of every type. */
    private static void moveElement(Object from, int index, Object to, int place) {
        Array.set(to, place, Array.get(from, index));
    }

    /** Does nothing, since a device keeps a launch's data reachable for as long as the launch runs. */
    @Replaces(Reference.class)
    static void reachabilityFence(Object object) {}
}
