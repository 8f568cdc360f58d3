package dev.texel.data.memory;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How much more memory the host can spare. Linux grants any allocation and kills the process that then uses too much,
 * so a shortage has to be foreseen.
 *
 * @param total the memory and swap of the machine, or of the container if that has less
 * @param proc Linux's {@code /proc}, which other systems lack
 */
public record HostCapacity(long total, Path proc) {
    /** Asking takes a while to start, which small jobs are spared. The heap's limit is by default a quarter of all. */
    private static final long SURELY_FITS =
            Math.min(256 << 20, Runtime.getRuntime().maxMemory());

    private static final long BYTES_BETWEEN_CHECKS = 8 << 20;
    private static final AtomicLong UNCHECKED = new AtomicLong();

    private static final class Actual {
        static final HostCapacity HOST = of(ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class));

        private static HostCapacity of(OperatingSystemMXBean system) {
            return new HostCapacity(
                    system.getTotalMemorySize() + Math.max(system.getTotalSwapSpaceSize(), 0), Path.of("/proc"));
        }
    }

    /** Returns the bytes that are free, or {@link Long#MAX_VALUE} if so many more are too few to ask about. */
    public static long roomFor(long bytes) {
        if (MemoryUse.HOST.bytes() + MemoryUse.DEVICES.bytes() + bytes < SURELY_FITS
                || UNCHECKED.addAndGet(bytes) < BYTES_BETWEEN_CHECKS) {
            return Long.MAX_VALUE;
        }
        long room = Actual.HOST.room(MemoryUse.HOST.bytes() + MemoryUse.heapInUse());
        if (room >= bytes) {
            UNCHECKED.set(0);
        }
        return room;
    }

    /**
     * Returns the bytes that are free, less a reserve for the rest of the program. The JDK's own figure will not do: it
     * counts cached files as memory in use.
     *
     * @param estimate of what this process takes, for a system that does not say
     */
    long room(long estimate) {
        long taken = sum("self/status", "RssAnon:", "RssShmem:", "VmSwap:").orElse(estimate);
        long leftByOthers = sum("meminfo", "MemAvailable:", "SwapFree:").orElse(total);
        long reserve = Math.clamp(total / 32, 32 << 20, 512 << 20);
        return Math.max(Math.min(total - taken, leftByOthers) - reserve, 0);
    }

    /** Adds up lines such as {@code SwapFree: 12 kB}, in bytes, if the file has them all. */
    private OptionalLong sum(String file, String... names) {
        try {
            List<String[]> lines = Files.readAllLines(proc.resolve(file), StandardCharsets.ISO_8859_1).stream()
                    .map(line -> line.split("\\s+", -1))
                    .filter(words -> List.of(names).contains(words[0]))
                    .toList();
            return lines.size() == names.length
                    ? OptionalLong.of(lines.stream()
                            .mapToLong(words -> 1024 * Long.parseLong(words[1]))
                            .sum())
                    : OptionalLong.empty();
        } catch (IOException _) {
            return OptionalLong.empty();
        }
    }
}
