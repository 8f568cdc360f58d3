package dev.texel.device.reference;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * Who has touched each element of some memory. An entry is 0 for nobody; otherwise it holds the first index, what was
 * done, and whether other indices did the same.
 */
sealed interface AccessHistory {
    long SHARED = 4;

    long get(long element);

    boolean replace(long element, long expected, long entry);

    /** Returns the elements worth comparing. */
    LongStream elements();

    static long entry(long index, AccessKind touch) {
        return index << 3 | (touch == AccessKind.READ ? 1 : touch == AccessKind.WRITE ? 2 : 3);
    }

    static long index(long entry) {
        return entry >>> 3;
    }

    static AccessKind touch(long entry) {
        return (entry & 3) == 1 ? AccessKind.READ : (entry & 3) == 2 ? AccessKind.WRITE : AccessKind.ADD;
    }

    /** For a sweep over every index. */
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

        @Override
        public LongStream elements() {
            return LongStream.range(0, entries.byteSize() / Long.BYTES);
        }
    }

    /** For a sweep over a sample, after which only the elements that it wrote have their final values. */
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

        @Override
        public LongStream elements() {
            return entries.keySet().stream()
                    .mapToLong(e -> e)
                    .filter(e -> touch(get(e)) == AccessKind.WRITE)
                    .sorted();
        }
    }

    /** For memory whose writers are known beforehand, which then costs no room. */
    record Fixed(long count, boolean filled) implements AccessHistory {
        @Override
        public long get(long element) {
            return entry(filled ? element : 0, AccessKind.WRITE);
        }

        @Override
        public boolean replace(long element, long expected, long entry) {
            return true;
        }

        @Override
        public LongStream elements() {
            return LongStream.range(0, count);
        }
    }
}
