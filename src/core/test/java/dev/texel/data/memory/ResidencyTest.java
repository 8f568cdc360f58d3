package dev.texel.data.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Ints;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class ResidencyTest {
    private record Holding(int value, Runnable duringDownload) implements Replica {
        @Override
        public void download(MemorySegment host) {
            duringDownload.run();
            host.set(JAVA_INT, 0, value);
        }

        @Override
        public void invalidate(ElementRange changed) {}

        @Override
        public void release() {}
    }

    @Test
    void aClosingDeviceDoesNotUndoWhatAnotherWritesMeanwhile() {
        try (Ints data = Ints.allocate(1)) {
            Residency residency = Memory.of(data).residency();
            Replica writing = new Holding(2, () -> {});
            Replica closing = new Holding(1, () -> residency.writtenOn(writing));
            residency.attach(writing);
            residency.attach(closing);
            residency.writtenOn(closing);

            residency.evict(closing);

            assertThat(data.get(0)).isEqualTo(2);
        }
    }
}
