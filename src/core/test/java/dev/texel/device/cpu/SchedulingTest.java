package dev.texel.device.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.device.cpu.code.Routine;
import dev.texel.device.spi.Cancellation;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulingTest {
    private static final int TILES = 20_000;

    @ParameterizedTest
    @CsvSource({"1,1,1", "5,1,1", "100000,1,1", "1,9000,1", "130,70,3", "3,3,500"})
    void everyIndexRunsOnce(int width, int height, int depth) {
        AtomicIntegerArray visits = new AtomicIntegerArray(width * height * depth);
        try (WorkerPool workers = new WorkerPool(5, new Cancellation())) {
            workers.run(
                    "visit", Tiling.of(new long[] {width, height, depth}, 128, 5), 5, _ -> (x, y, z, columns, rows) -> {
                        for (int i = 0; i < columns * rows; i++) {
                            visits.incrementAndGet((z * height + y + i / columns) * width + (int) x + i % columns);
                        }
                    });
        }
        assertThat(IntStream.range(0, visits.length()).map(visits::get).distinct())
                .containsExactly(1);
    }

    @Test
    void aSmallSpaceStillGivesEveryThreadTiles() {
        assertThat(Tiling.of(new long[] {256, 1, 1}, 4, 16).count()).isGreaterThanOrEqualTo(16);
    }

    @Test
    void aRowMayBeLongerThanAnInt() {
        Tiling tiling = Tiling.of(new long[] {5_000_000_001L, 1, 1}, 4, 2);
        long[] end = new long[1];
        tiling.run(tiling.count() - 1, (x, _, _, width, _) -> end[0] = x + width);
        assertThat(end).containsExactly(5_000_000_001L);
    }

    /** Returns the time that a selector's choices take, as a multiple of the least possible. The times are made up. */
    private static double regret(IntToLongFunction scalar, IntToLongFunction vector) {
        CodeSelector selector = new CodeSelector();
        double taken = 0;
        double least = 0;
        for (int tile = 0; tile < TILES; tile++) {
            long nanos = (selector.vectorIsNext() ? vector : scalar).applyAsLong(tile);
            selector.record(nanos, 4096);
            taken += nanos;
            least += Math.min(scalar.applyAsLong(tile), vector.applyAsLong(tile));
        }
        return taken / least;
    }

    /** An index takes 10 µs as scalar code, and ten times as long as vector code. */
    @ParameterizedTest
    @CsvSource({"64,64", "4095,1", "1023,3"})
    void aTrialOfSlowCodeTakesPartOfATile(int width, int height) {
        CodeSelector selector = new CodeSelector();
        int[] visits = new int[width * height];
        Routine timed = (x, y, _, columns, rows) -> {
            int indices = columns * rows;
            assertThat(selector.vectorIsNext() && indices >= 1024).isFalse();
            selector.record(indices * (selector.vectorIsNext() ? 100_000L : 10_000L), indices);
            IntStream.range(0, indices).forEach(i -> visits[(y + i / columns) * width + (int) x + i % columns]++);
        };
        for (int tile = 0; tile < 20; tile++) {
            selector.runInParts(timed, 0, 0, 0, width, height);
        }
        assertThat(visits).containsOnly(20);
    }

    /** At its longest backoff a selector spends 1/64 of its time on trials. The first 64 trials come sooner. */
    @Test
    void theSelectorFollowsTheFasterForm() {
        double bound = 1 + 1.0 / 64 + 64 * 3.0 / TILES;
        assertThat(regret(_ -> 400, _ -> 100)).isLessThan(bound);
        assertThat(regret(_ -> 100, _ -> 400)).isLessThan(bound);
        assertThat(regret(_ -> 400, tile -> tile < 20 ? 800 : 100)).isLessThan(bound);
    }
}
