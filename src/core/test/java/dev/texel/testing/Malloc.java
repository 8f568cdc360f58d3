package dev.texel.testing;

import static java.lang.foreign.MemoryLayout.PathElement.groupElement;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The C library's heap, from which drivers and arenas take their host memory. */
public final class Malloc {
    static final long SMALLEST_BLOCK = 32;
    private static final int MOST_ROUNDS = 5;

    private static final MemoryLayout INFO = MemoryLayout.structLayout(
            Stream.of("arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split(" ", -1))
                    .map(JAVA_LONG::withName)
                    .toArray(MemoryLayout[]::new));

    private final MethodHandle mallinfo;

    /** Finds glibc's {@code mallinfo2}, or skips the test. */
    @SuppressWarnings("restricted") // Tests run with native access.
    public Malloc() {
        Linker linker = Linker.nativeLinker();
        MemorySegment function = linker.defaultLookup()
                .find("mallinfo2")
                .orElseGet(() -> Assumptions.abort("only glibc tells how much is allocated"));
        mallinfo = linker.downcallHandle(function, FunctionDescriptor.of(INFO));
    }

    /**
     * Fails if each cycle may leak a block. A leak adds at least the same amount in every round, whereas the JIT compiler
     * and drivers grow now and then. So one round acquits, if it ends half a round's leak below the least that a leak
     * would have led to from any earlier reading. Taking all of those keeps a passing peak from hiding a leak.
     *
     * @param round runs so many cycles, and returns the bytes then in use
     */
    public static void requireNoLeak(int cycles, long before, Callable<Long> round) throws Exception {
        long leak = cycles * SMALLEST_BLOCK;
        List<Long> readings = new ArrayList<>(List.of(before));
        long leastIfLeaking = before;
        while (readings.size() <= MOST_ROUNDS) {
            leastIfLeaking = Math.min(leastIfLeaking, readings.getLast()) + leak;
            readings.add(round.call());
            if (readings.getLast() < leastIfLeaking - leak / 2) {
                return;
            }
        }
        throw new AssertionError("native memory grew with each %,d cycles: %s".formatted(cycles, readings));
    }

    /** Returns the bytes that the process holds once the JVM has freed its pools, which it does every five seconds. */
    public long inUseAtRest() throws InterruptedException {
        long least = Long.MAX_VALUE;
        for (int second = 0; second < 7; second++) {
            System.gc();
            Thread.sleep(Duration.ofSeconds(1));
            least = Math.min(least, inUse());
        }
        return least;
    }

    private long inUse() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment info = (MemorySegment) mallinfo.invokeExact((SegmentAllocator) arena);
            return field(info, "uordblks") + field(info, "hblkhd");
        } catch (Throwable e) {
            throw new AssertionError("mallinfo2 failed", e);
        }
    }

    private static long field(MemorySegment info, String name) {
        return info.get(JAVA_LONG, INFO.byteOffset(groupElement(name)));
    }
}
