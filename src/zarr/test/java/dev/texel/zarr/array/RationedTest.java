package dev.texel.zarr.array;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.zarr.codec.StoredBytes;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class RationedTest {
    private final AtomicInteger atWork = new AtomicInteger();
    private final AtomicInteger most = new AtomicInteger();

    private final class ThirdOfTheHeap implements ChunkCodec {
        @Override
        public void read(StoredBytes stored, Window window, boolean shared) {
            most.accumulateAndGet(atWork.incrementAndGet(), Math::max);
            LockSupport.parkNanos(10_000_000);
            atWork.decrementAndGet();
        }

        @Override
        public int[] blockShape() {
            return new int[] {1};
        }

        @Override
        public double mostBytes() {
            return Runtime.getRuntime().maxMemory() / 3.0;
        }
    }

    @Test
    void largeChunksAreUnpackedInTurn() throws IOException {
        ChunkCodec codec = new ChunkCodec.Rationed(new ThirdOfTheHeap());
        Window window = new Window(new int[1], new int[] {1}, MemorySegment.NULL, new long[1], 1);
        ParallelChunks.forEach(6, /* shared= */ true, _ -> codec.read(StoredBytes.of(new byte[0]), window, false));
        assertThat(most).hasValue(1);
    }
}
