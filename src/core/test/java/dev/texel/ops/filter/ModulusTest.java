package dev.texel.ops.filter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModulusTest {
    /** A reciprocal that is too coarse first errs beside the largest multiples of the divisor. */
    @Test
    void agreesWithFloorMod() {
        IntStream nearPowers = IntStream.range(1, 31).flatMap(n -> IntStream.rangeClosed((1 << n) - 1, (1 << n) + 1));
        for (int divisor : IntStream.concat(nearPowers, new Random(1).ints(200, 1, 1 << 20))
                .toArray()) {
            Modulus modulus = Modulus.of(divisor);
            int last = Integer.MAX_VALUE / divisor * divisor;
            int[] numbers = IntStream.of(0, divisor, -divisor, last, -last, Integer.MAX_VALUE)
                    .flatMap(number -> IntStream.of(number - 1, number, number + 1))
                    .toArray();
            assertThat(IntStream.of(numbers).map(modulus::reduce).toArray())
                    .as("by %d", divisor)
                    .isEqualTo(IntStream.of(numbers)
                            .map(number -> Math.floorMod(number, divisor))
                            .toArray());
        }
    }
}
