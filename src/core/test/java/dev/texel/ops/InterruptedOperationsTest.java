package dev.texel.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.KernelException;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.Uncheck;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class InterruptedOperationsTest {
    private static final Size CHUNK = Size.of(8, 8);

    private static void assertInterrupted(ThrowingCallable run) {
        boolean kept;
        try {
            assertThatExceptionOfType(KernelException.class).isThrownBy(run).withMessageContaining("interrupted");
        } finally {
            kept = Thread.interrupted();
        }
        assertThat(kept).as("the interrupt status").isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aCopyThatNeedsNoDeviceEnds(int threads) {
        Thread caller = Thread.currentThread();
        AtomicInteger written = new AtomicInteger();
        ChunkExecutor executor = ChunkExecutor.on(TestDevices.shared("reference"))
                .withThreads(threads)
                .withChunkSize(CHUNK);
        assertInterrupted(() -> executor.run(Image.of(Format.GREY8, 256, 256), (_, _, _) -> {
            written.incrementAndGet();
            caller.interrupt();
            awaitInterrupt();
        }));
        assertThat(written.get()).isBetween(1, threads);
    }

    @Test
    void aWriteThatTheInterruptEndsIsNoFaultOfTheFile(@TempDir Path folder) throws IOException {
        ChunkExecutor executor =
                ChunkExecutor.on(TestDevices.shared("reference")).withThreads(1);
        try (FileChannel file =
                FileChannel.open(folder.resolve("out"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            assertInterrupted(() -> executor.run(Image.of(Format.GREY8, CHUNK), (_, _, _) -> {
                Thread.currentThread().interrupt();
                Uncheck.getAsInt(() -> file.write(ByteBuffer.allocate(1)));
            }));
        }
    }

    @OnEveryDevice
    void theInterruptReachesTheWorkerThatHasTheDeviceAndNothingIsLeft(Device shared) {
        Thread caller = Thread.currentThread();
        Set<Thread> workers = ConcurrentHashMap.newKeySet();
        AtomicInteger graphs = new AtomicInteger();
        Operation flip = Warp.flip(TestImages.noise(Format.GREY8, Size.of(64, 64)), Axis.X);
        try (Device device = TestDevices.open(shared.name())) {
            ChunkExecutor executor = ChunkExecutor.on(device).withThreads(4).withChunkSize(CHUNK);
            assertInterrupted(() -> executor.withRunner(graph -> {
                        workers.add(Thread.currentThread());
                        device.run(graph);
                        if (graphs.incrementAndGet() == 5) {
                            caller.interrupt();
                            awaitInterrupt();
                        }
                    })
                    .compute(flip));
            assertThat(workers).noneMatch(Thread::isAlive);
            assertThat(graphs.get()).isBetween(5, 8);
            assertThat(device.statistics().residentBytes()).isZero();
            TestImages.assertSameBits(executor.compute(flip), TestImages.run(flip), device);
        }
    }

    private static void awaitInterrupt() {
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
        }
    }
}
