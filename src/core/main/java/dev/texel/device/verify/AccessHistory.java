package dev.texel.device.verify;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.device.reference.AccessKind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * Which index has accessed each element of some memory, and how. An entry is 0 until the first access. From its low
 * bits up, it then holds the {@link AccessKind} in three bits, the flag {@link #SHARED}, and the first index.
 */
sealed interface AccessHistory {
    /** Set once a second index has accessed the element in the same way as the first. */
    long SHARED = 8;

    long get(long element);

    boolean replace(long element, long expected, long entry);

    static long entry(long index, AccessKind kind) {
        return index << 4
                | switch (kind) {
                    case READ -> 1;
                    case WRITE -> 2;
                    case ADD -> 3;
                    case ADD_AND_READ -> 4;
                };
    }

    static long index(long entry) {
        return entry >>> 4;
    }

    static AccessKind kind(long entry) {
        return switch ((int) entry & 7) {
            case 1 -> AccessKind.READ;
            case 2 -> AccessKind.WRITE;
            case 4 -> AccessKind.ADD_AND_READ;
            default -> AccessKind.ADD;
        };
    }

    /** For a run of every index. */
    record Dense(MemorySegment entries) implements AccessHistory {
        private static final VarHandle ENTRY = JAVA_LONG.arrayElementVarHandle();

        Dense(Arena arena, long elements) {
            this(arena.allocate(JAVA_LONG, elements));
        }

        @Override
        public long get(long element) {
            return (long) ENTRY.getVolatile(entries, 0L, element);
        }

        @Override
        public boolean replace(long element, long expected, long entry) {
            return ENTRY.compareAndSet(entries, 0L, element, expected, entry);
        }
    }

    /** For a run of a sample of the indices, after which only the elements that they wrote have their final values. */
    record Sparse(Map<Long, Long> entries) implements AccessHistory {
        Sparse() {
            this(new ConcurrentHashMap<>());
        }

        @Override
        public long get(long element) {
            return entries.getOrDefault(element, 0L);
        }

        @Override
        public boolean replace(long element, long expected, long entry) {
            return expected == 0
                    ? entries.putIfAbsent(element, entry) == null
                    : entries.replace(element, expected, entry);
        }

        /** Returns the elements that were written, in rising order. */
        LongStream written() {
            return entries.keySet().stream()
                    .mapToLong(e -> e)
                    .filter(e -> !kind(get(e)).isShareable())
                    .sorted();
        }
    }

    /**
     * For memory whose writers are known beforehand, so that nothing need be stored.
     *
     * @param filled whether each index writes its own element; if not, the launch has just one index
     */
    record Fixed(boolean filled) implements AccessHistory {
        @Override
        public long get(long element) {
            return entry(filled ? element : 0, AccessKind.WRITE);
        }

        @Override
        public boolean replace(long element, long expected, long entry) {
            return true;
        }
    }
}
