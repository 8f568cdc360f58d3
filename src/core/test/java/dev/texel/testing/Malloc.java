package dev.texel.testing;

import static java.lang.foreign.MemoryLayout.PathElement.groupElement;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Assumptions;

/** The C library's heap, from which drivers and arenas take their host memory. */
public final class Malloc {
    /** The option that has the JVM count its own allocations. */
    public static final String TRACKING = "-XX:NativeMemoryTracking=summary";

    static final long SMALLEST_BLOCK = 32;
    private static final int MOST_ROUNDS = 5;

    /** Time for the cleaners to run, and for a compilation that is under way to show. */
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** The tables of compiled methods, the compiler's working memory, and the pool that it takes that from. */
    private static final List<String> JIT_CATEGORIES = List.of("Code", "Compiler", "Arena Chunk");

    private static final Pattern ALLOCATED = Pattern.compile("\\((?:malloc|arena)=(\\d+)");

    private static final MemoryLayout INFO = MemoryLayout.structLayout(
            Stream.of("arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split(" ", -1))
                    .map(JAVA_LONG::withName)
                    .toArray(MemoryLayout[]::new));

    @SuppressWarnings("restricted") // Tests run with native access.
    private final MethodHandle mallinfo =
            Linker.nativeLinker().downcallHandle(function().orElseThrow(), FunctionDescriptor.of(INFO));

    /** Skips the test if the C library is not glibc. */
    public static void assumeMeasurable() {
        Assumptions.assumeTrue(function().isPresent(), "only glibc tells how much is allocated");
    }

    private static Optional<MemorySegment> function() {
        return Linker.nativeLinker().defaultLookup().find("mallinfo2");
    }

    /**
     * Fails if each cycle may leak a block. A leak adds at least the same amount in every round, whereas a driver's
     * pools grow now and then. So one round acquits, if it ends half a round's leak below the least that a leak
     * would have led to from any earlier reading. Taking all of those keeps a passing peak from hiding a leak.
     *
     * @param round runs so many cycles, and returns the bytes then in use
     * @return the readings, of which the first is {@code before}
     */
    public static List<Long> requireNoLeak(int cycles, long before, Callable<Long> round) throws Exception {
        long leak = cycles * SMALLEST_BLOCK;
        List<Long> readings = new ArrayList<>(List.of(before));
        long leastIfLeaking = before;
        while (readings.size() <= MOST_ROUNDS) {
            leastIfLeaking = Math.min(leastIfLeaking, readings.getLast()) + leak;
            readings.add(round.call());
            if (readings.getLast() < leastIfLeaking - leak / 2) {
                return readings;
            }
        }
        throw new AssertionError("native memory grew with each %,d cycles, in which a leak would add %,d bytes: %s"
                .formatted(cycles, leak, readings));
    }

    /**
     * Returns the bytes that the process holds once its garbage is freed, less the JIT compiler's. Those swing by
     * megabytes, as it compiles methods and as collections unload them. The JVM must run with {@link #TRACKING}.
     */
    public long inUseAtRest() throws InterruptedException, JMException {
        System.gc();
        while (true) {
            long jit = usedByJit();
            Thread.sleep(PAUSE);
            long all = inUse();
            if (usedByJit() == jit) {
                return all - jit;
            }
        }
    }

    private static long usedByJit() throws JMException {
        String summary = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "vmNativeMemory",
                        new Object[] {new String[] {"summary", "scale=1"}},
                        new String[] {String[].class.getName()});
        List<String> categories = Stream.of(summary.split("\n- +", -1))
                .filter(category -> JIT_CATEGORIES.stream().anyMatch(name -> category.startsWith(name + " (")))
                .toList();
        assertThat(categories).as("%s", summary).hasSameSizeAs(JIT_CATEGORIES);
        return ALLOCATED
                .matcher(String.join("", categories))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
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
