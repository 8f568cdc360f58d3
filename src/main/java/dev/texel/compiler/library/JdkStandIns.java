package dev.texel.compiler.library;

import java.lang.ref.Reference;
import java.util.Iterator;
import java.util.List;

/** Plain Java for the methods of the JDK that kernels may call, and whose own code no device can run. */
final class JdkStandIns {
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

    /** The device holds a launch's data for as long as it runs. */
    @Replaces(Reference.class)
    static void reachabilityFence(Object object) {}
}
