package dev.texel.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RemaindersTest {
    private static final double[] EDGES = {
        0,
        1,
        3,
        0.1,
        0x1p20,
        0x1p49,
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Double.MAX_VALUE,
        Float.MIN_VALUE,
        Float.MIN_NORMAL,
        Float.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    @Test
    void doublesMatchTheOperator() {
        double[] x = operands(1, 200_000);
        double[] y = operands(2, x.length);
        assertThat(IntStream.range(0, x.length)
                        .filter(i -> Double.compare(Remainders.remainder(x[i], y[i]), x[i] % y[i]) != 0)
                        .mapToObj(i -> x[i] + " % " + y[i]))
                .isEmpty();
    }

    @Test
    void floatsMatchTheOperator() {
        float[] x = narrowed(operands(3, 200_000));
        float[] y = narrowed(operands(4, x.length));
        assertThat(IntStream.range(0, x.length)
                        .filter(i -> Float.compare(Remainders.remainder(x[i], y[i]), x[i] % y[i]) != 0)
                        .mapToObj(i -> x[i] + " % " + y[i]))
                .isEmpty();
    }

    @OnEveryDevice
    void theOperatorHasTheSameBitsEverywhere(Device device) {
        Doubles x = Doubles.of(operands(5, 5000));
        Doubles y = Doubles.of(operands(6, 5000));
        Floats u = Floats.of(narrowed(x.toArray()));
        Floats v = Floats.of(narrowed(y.toArray()));
        device.verify(Graph.of(
                        Task.fill(Doubles.allocate(x.length()), i -> x.get(i) % y.get(i)),
                        Task.fill(Floats.allocate(u.length()), i -> u.get(i) % v.get(i))))
                .requireIdentical();
    }

    private static double[] operands(long seed, int count) {
        var random = new SplittableRandom(seed);
        return IntStream.range(0, count).mapToDouble(_ -> operand(random)).toArray();
    }

    private static double operand(SplittableRandom random) {
        return switch (random.nextInt(6)) {
            case 0 -> EDGES[random.nextInt(EDGES.length)] * (random.nextBoolean() ? 1 : -1);
            case 1 -> Double.longBitsToDouble(random.nextLong());
            case 2 -> Float.intBitsToFloat(random.nextInt());
            case 3 -> random.nextInt(-100, 100) * (random.nextBoolean() ? Double.MIN_VALUE : Float.MIN_VALUE);
            case 4 -> random.nextInt(-100, 100);
            default -> random.nextDouble(-1000, 1000);
        };
    }

    private static float[] narrowed(double[] values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return floats;
    }
}
