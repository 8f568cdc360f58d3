package dev.texel.contract;

import static dev.texel.contract.Checks.assertFails;
import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.FloatSums;
import dev.texel.data.Floats;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.memory.InternalAccess;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Sums of floats into scattered places, against exact arithmetic. */
class FloatSumsTest {
    private static final float MAX = Float.MAX_VALUE;
    private static final float MIN = Float.MIN_VALUE;

    @OnEveryDevice
    void aSumIsTheFloatNearestToTheExactOne(Device device) {
        List<float[]> terms = new ArrayList<>(List.of(
                new float[] {},
                new float[] {-0f},
                new float[] {1, -1},
                new float[] {MAX, MAX, MIN, -MAX, -MAX},
                new float[] {-MAX, -MAX},
                new float[] {MAX, 0x1p103f},
                new float[] {MAX, 0x1p103f, -MIN},
                new float[] {Float.MIN_NORMAL, -MIN},
                new float[] {1, 0x1p-24f},
                new float[] {1, 0x1p-24f, MIN},
                new float[] {-1, -0x3p-24f},
                new float[] {-1, -0x3p-24f, MIN}));
        Random random = new Random(16);
        for (int exponent = -149; exponent <= 127; exponent++) {
            float power = Math.scalb(1f, exponent);
            terms.add(new float[] {-power});
            terms.add(new float[] {power, power * 0x1p-24f, power * 0x1p-32f});
            terms.add(floats(random, exponent, 1 + random.nextInt(70)));
        }
        check(device, FloatSums.allocate(terms.size()), terms, exact -> exact);
    }

    @OnEveryDevice
    void smallerSumsRoundEachTermToTheirResolution(Device device) {
        Random random = new Random(17);
        for (int bits : new int[] {0, 31, 32, 63, 64}) {
            float largest = Math.scalb(0x1.fffffep-10f, bits);
            List<float[]> terms = new ArrayList<>(
                    List.of(new float[] {largest, largest, largest}, new float[] {-largest, MIN}, new float[] {
                        0x1p-11f, -0x1.fffffep-12f
                    }));
            IntStream.range(0, 50).forEach(_ -> terms.add(floats(random, bits - 10, bits + 30)));
            BigDecimal unit = new BigDecimal("0.0009765625");
            check(
                    device,
                    FloatSums.allocate(terms.size(), 0.001f, largest),
                    terms,
                    exact ->
                            exact.divide(unit).setScale(0, RoundingMode.HALF_UP).multiply(unit));
        }
    }

    private static float[] floats(Random random, int exponent, int spread) {
        float[] terms = new float[1 + random.nextInt(20)];
        for (int i = 0; i < terms.length; i++) {
            terms[i] = (float) Math.scalb(random.nextDouble(-1.99, 1.99), exponent - random.nextInt(spread));
        }
        return terms;
    }

    private static void check(Device device, FloatSums sums, List<float[]> terms, UnaryOperator<BigDecimal> rounding) {
        int count = terms.stream().mapToInt(each -> each.length).sum();
        Floats values = Floats.allocate(count);
        Ints places = Ints.allocate(count);
        float[] expected = new float[terms.size()];
        for (int sum = 0, at = 0; sum < expected.length; sum++) {
            BigDecimal exact = BigDecimal.ZERO;
            for (float term : terms.get(sum)) {
                values.set(at, term);
                places.set(at++, sum);
                exact = exact.add(rounding.apply(new BigDecimal(term)));
            }
            expected[sum] = exact.floatValue();
            sums.atomicAdd(sum, -0x1p-10f);
        }
        Floats read = Floats.allocate(expected.length);

        verify(
                device,
                Task.forEach(expected.length, sums::clear),
                Task.forEach(count, i -> sums.atomicAdd(places.get(i), values.get(i))),
                Task.fill(read, sums::get));

        assertThat(Arrays.mismatch(read.toArray(), expected)).isEqualTo(-1);
        assertThat(Arrays.mismatch(sums.toArray(), expected)).isEqualTo(-1);
        assertThat(IntStream.range(0, expected.length)).allMatch(i -> sums.count(i) == terms.get(i).length);
    }

    @OnEveryDevice
    void manyIndicesAddToOneSum(Device device) {
        FloatSums sums = FloatSums.allocate(3);

        device.run(Task.forEach(300_000, i -> sums.atomicAdd(i % 3, i % 3 == 0 ? 0.1f : i % 3 == 1 ? -1e20f : i)));

        assertThat(sums.toArray()).containsExactly(1e5f * 0.1f, 1e5f * -1e20f, 15_000_050_000f);
    }

    @OnEveryDevice
    void aTermThatCannotBeHeldFails(Device device) {
        for (float term : new float[] {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY}) {
            assertCannotAdd(device, FloatSums.allocate(1), term);
        }
        assertCannotAdd(device, FloatSums.allocate(1, 1, 100), Math.nextDown(-100f));
        FloatSums two = FloatSums.allocate(2);
        assertFails(device, Task.forEach(3, i -> two.atomicAdd(i, 1))).hasMessageContaining("index 2");
    }

    private static void assertCannotAdd(Device device, FloatSums sums, float term) {
        assertThatThrownBy(() -> sums.atomicAdd(0, term)).isInstanceOf(ArithmeticException.class);
        assertThat(sums.count(0)).isZero();
        assertFails(device, Task.forEach(1, i -> sums.atomicAdd(i, term)))
                .hasMessageMatching(".* at FloatSumsTest.java:\\d+: cannot add to a FloatSums a term that is NaN, .*");
    }

    /** Adding 2³¹ terms would take long, so the words of a sum of one term are multiplied. */
    @OnEveryDevice
    void aSumIsRightUpToItsLimitOfTermsAndThenFails(Device device) {
        float term = -0x1.fffffep31f;
        FloatSums sums = FloatSums.allocate(1, 1, -term);
        sums.atomicAdd(0, term);
        Longs words = (Longs)
                InternalAccess.field(FloatSums.class, "words", Longs.class).get(sums);
        Floats read = Floats.allocate(1);

        device.run(Task.fill(words, i -> words.get(i) * Integer.MAX_VALUE), Task.fill(read, sums::get));
        assertThat(read.get(0)).isEqualTo((float) (((long) term) * Integer.MAX_VALUE));

        sums.atomicAdd(0, term);
        assertThatThrownBy(sums::toArray).isInstanceOf(ArithmeticException.class);
        assertFails(device, Task.fill(read, sums::get)).hasMessageEndingWith("terms or more, and may have overflowed");
    }

    @Test
    void aRaceNamesTheSumAndWhatWasDoneToIt() {
        FloatSums sums = FloatSums.allocate(2);
        Floats read = Floats.allocate(2);
        Task racing = Task.forEach(2, i -> {
            sums.atomicAdd(1, 1);
            read.set(i, sums.get(1));
        });

        assertThat(TestDevices.shared("cpu").verify(racing).toString())
                .contains(" sum 1 of a FloatSums, which ", "adds to")
                .doesNotContain("writes");
    }

    @Test
    void senselessRangesAreRefused() {
        for (float[] range : new float[][] {{0, 1}, {-1, 1}, {2, 1}, {Float.NaN, 1}, {1, Float.POSITIVE_INFINITY}}) {
            assertThatIllegalArgumentException().isThrownBy(() -> FloatSums.allocate(1, range[0], range[1]));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> FloatSums.allocate(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> FloatSums.allocate(Long.MAX_VALUE / 5 + 1));
    }
}
