package dev.texel.testing;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The rule that tells a leak from noise. */
class MallocTest {
    private static final int CYCLES = 100_000;

    /** How far the memory in use is from its start after each round, with no leak. The first round has a peak. */
    private static final long[] NOISE = {2_900_000, 0, 1_300_000, 800_000, 300_000};

    private static void judge(long leakedEachCycle) throws Exception {
        PrimitiveIterator.OfLong readings = LongStream.range(0, NOISE.length)
                .map(round -> NOISE[(int) round] + (round + 1) * CYCLES * leakedEachCycle)
                .iterator();
        Malloc.requireNoLeak(CYCLES, 0, readings::nextLong);
    }

    @Test
    void noisePasses() {
        assertThatCode(() -> judge(0)).doesNotThrowAnyException();
    }

    @Test
    void oneSmallBlockACycleFailsEvenAsAPeakEnds() {
        assertThatThrownBy(() -> judge(Malloc.SMALLEST_BLOCK)).hasMessageContaining("native memory grew");
    }
}
