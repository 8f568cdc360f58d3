package dev.texel.device.verify;

import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Replica;
import dev.texel.data.memory.Residency;
import dev.texel.device.spi.Step;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.zip.CRC32C;

/**
 * Finds wrapped memory whose owner promised to announce each change, and then changed it in silence. It keeps a
 * checksum wherever a GPU would keep a copy, from one verification on a device to the next.
 */
public final class AnnouncedChanges {
    private static final int BYTES_AT_ONCE = 1 << 30;

    private final Map<Residency, Checksum> checksums = new WeakHashMap<>();

    /** As a replica, it hears of just the changes that a GPU's copy does. */
    private static final class Checksum implements Replica {
        volatile boolean current;
        long value;

        @Override
        public void download(MemorySegment host) {
            throw new AssertionError("a checksum never holds the newest contents");
        }

        @Override
        public void invalidate(ElementRange changed) {
            current = false;
        }

        @Override
        public void release() {
            current = false;
        }
    }

    /** Checks the memory that a step is about to use, and remembers what it holds. */
    Comparison before(Step step, Step.Description description) {
        Comparison all = Comparison.EMPTY;
        for (Memory memory : description.inputs()) {
            if (record(memory.residency())) {
                all = all.failed(("Task \"%s\" uses wrapped memory that has changed with no call of markChanged(), "
                                + "so a GPU would use its old copy.")
                        .formatted(step.task()));
            }
        }
        return all;
    }

    /** Remembers what a step has written, also through memory that overlaps. */
    void after(Iterable<Memory> written) {
        for (Memory memory : written) {
            record(memory.residency());
            checksums.forEach((other, checksum) -> checksum.current &= !other.overlaps(memory.residency()));
        }
    }

    /** Takes the checksum of announced memory, and tells whether it has changed with no announcement. */
    private boolean record(Residency residency) {
        if (!residency.isWrapped() || residency.exposure().isExposed()) {
            return false;
        }
        Checksum checksum = checksums.computeIfAbsent(residency, _ -> {
            Checksum first = new Checksum();
            residency.attach(first);
            return first;
        });
        long value = checksumOf(residency.forReading());
        boolean changed = checksum.current && checksum.value != value;
        residency.sharedWithDevice();
        checksum.value = value;
        checksum.current = true;
        return changed;
    }

    private static long checksumOf(MemorySegment bytes) {
        CRC32C sum = new CRC32C();
        for (long start = 0; start < bytes.byteSize(); start += BYTES_AT_ONCE) {
            sum.update(bytes.asSlice(start, Math.min(BYTES_AT_ONCE, bytes.byteSize() - start))
                    .asByteBuffer());
        }
        return sum.getValue();
    }
}
