package dev.texel.contract;

import static dev.texel.contract.Checks.assertFails;
import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.Arrays;
import java.util.Random;

/** The arrays that a kernel makes, in registers and in private memory, as medians and sorts use them. */
class OwnArraysTest {
    private static final int INDICES = 301;
    private static final int WINDOW = 15 * 15;
    private static final int FEW = 9;
    private static final double[] EDGES = {
        0, -0.0, 0, -0.0, 1 / 0.0, -1 / 0.0, Float.MIN_VALUE, -Float.MIN_VALUE, -Double.MIN_VALUE, -Float.MAX_VALUE
    };

    @OnEveryDevice
    void aMedianByInsertionIsTheMiddleOfItsWindow(Device device) {
        Random random = new Random(15);
        float[] values = new float[INDICES + WINDOW];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextFloat(-1, 1);
        }
        Floats in = Floats.of(values);
        Floats medians = Floats.allocate(INDICES);

        device.run(Task.fill(medians, i -> {
            float[] window = new float[WINDOW];
            for (int n = 0; n < WINDOW; n++) {
                float value = in.get(i + n);
                int k = n;
                for (; k > 0 && window[k - 1] > value; k--) {
                    window[k] = window[k - 1];
                }
                window[k] = value;
            }
            return window[WINDOW / 2];
        }));

        for (int i = 0; i < INDICES; i++) {
            float[] window = Arrays.copyOfRange(values, i, i + WINDOW);
            Arrays.sort(window);
            assertThat(medians.get(i)).isEqualTo(window[WINDOW / 2]);
        }
    }

    @OnEveryDevice
    void rowsSwapForPivoting(Device device) {
        Doubles system = Doubles.of(new Random(6).doubles(6 * 7).toArray());
        Task solve = Task.forEach(1, _ -> eliminate(new double[6][7], system));

        // A branch for each row that a store may mean kept OpenCL's compiler busy for minutes.
        assertThat(device.source(Graph.of(solve))
                        .lines()
                        .filter(line -> line.contains("if ("))
                        .count())
                .isLessThan(100);
        verify(device, solve);
    }

    @OnEveryDevice
    void soDoTheRowsOfTheLargestSystem(Device device) {
        assumeTrue(TestDevices.isThorough(device), "slow to compile: set texel.thorough");
        Doubles system = Doubles.of(new Random(44).doubles(44 * 45).toArray());

        verify(device, Task.forEach(1, _ -> eliminate(new double[44][45], system)));
    }

    private static void eliminate(double[][] rows, Doubles system) {
        int n = rows.length;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j <= n; j++) {
                rows[i][j] = system.get(i * (n + 1) + j);
            }
        }
        for (int column = 0; column < n; column++) {
            int best = column;
            for (int i = column + 1; i < n; i++) {
                best = Math.abs(rows[i][column]) > Math.abs(rows[best][column]) ? i : best;
            }
            double[] pivot = rows[best];
            rows[best] = rows[column];
            rows[column] = pivot;
            for (int i = 0; i < n; i++) {
                double factor = i == column ? 0 : rows[i][column] / pivot[column];
                for (int j = column; j <= n; j++) {
                    rows[i][j] -= factor * pivot[j];
                }
            }
        }
        for (int i = 0; i < n; i++) {
            system.set(i, rows[i][n] / rows[i][i]);
        }
    }

    @OnEveryDevice
    void aStoreToOneOfTwoRowsIsCheckedAgainstItsOwnLength(Device device) {
        Floats out = Floats.allocate(2);
        Kernel.Each1D store = i -> {
            float[][] rows = {{1, 2, 3}, {4, 5}};
            rows[i][2 - i] = 10;
            rows[i][0] = 20;
            out.set(i, rows[0][0] + rows[0][2] + rows[1][0] + rows[1][1]);
        };

        device.run(Task.forEach(2, store));
        assertThat(out.toArray()).containsExactly(39, 34);
        assertFails(device, Task.forEach(2, i -> new float[][] {{1, 2, 3}, {4, 5}}[i][2] = 1))
                .hasMessageContaining("ndex 2 ");
    }

    @OnEveryDevice
    void anIndexPastALongArrayFails(Device device) {
        Floats out = Floats.allocate(WINDOW + 1);
        Task task = Task.fill(out, i -> {
            float[] window = new float[WINDOW];
            window[i] = 1;
            return window[0];
        });
        assertFails(device, task).hasMessageContaining("225");
    }

    /** The network is cut short, so that a NaN reaches only some of its outputs. */
    @OnEveryDevice
    void aNetworkOfMinimaAndMaximaTreatsNaNAndBothZerosAsMathDoes(Device device) {
        Doubles in = awkward();
        Floats floats = Floats.allocate(FEW * INDICES);
        Doubles doubles = Doubles.allocate(FEW * INDICES);
        verify(device, Task.forEach(INDICES, i -> {
            float[] f = new float[FEW];
            double[] d = new double[FEW];
            for (int k = 0; k < FEW; k++) {
                d[k] = in.get(i + k);
                f[k] = (float) d[k];
            }
            for (int round = 0; round < 7; round++) {
                for (int k = round % 2; k + 1 < FEW; k += 2) {
                    float least = Math.min(f[k], f[k + 1]);
                    f[k + 1] = Math.max(f[k], f[k + 1]);
                    f[k] = least;
                    double lower = Math.min(d[k], d[k + 1]);
                    d[k + 1] = Math.max(d[k], d[k + 1]);
                    d[k] = lower;
                }
            }
            for (int k = 0; k < FEW; k++) {
                floats.set(FEW * i + k, f[k]);
                doubles.set(FEW * i + k, d[k]);
            }
        }));
    }

    @OnEveryDevice
    void aSortPutsMinusZeroFirstAndNaNLast(Device device) {
        Doubles in = awkward();
        Floats floats = Floats.allocate(FEW * INDICES);
        Doubles doubles = Doubles.allocate(INDICES);
        verify(device, Task.forEach(INDICES, i -> {
            float[] few = new float[FEW];
            for (int k = 0; k < FEW; k++) {
                few[k] = (float) in.get(i + k);
            }
            Arrays.sort(few);
            for (int k = 0; k < FEW; k++) {
                floats.set(FEW * i + k, few[k]);
            }
            double[] many = new double[WINDOW];
            Arrays.setAll(many, k -> in.get(i + k));
            Arrays.sort(many, i % 3, WINDOW - i % 5);
            doubles.set(i, many[i % WINDOW]);
        }));
    }

    private static Doubles awkward() {
        Random random = new Random(16);
        double[] values = new double[INDICES + WINDOW];
        Arrays.setAll(values, _ -> switch (random.nextInt(24)) {
            case 0 -> Double.longBitsToDouble(random.nextLong() | Double.doubleToLongBits(Double.NaN));
            case 1, 2, 3, 4, 5, 6, 7, 8 -> random.nextDouble(-2, 2);
            default -> EDGES[random.nextInt(EDGES.length)];
        });
        return Doubles.of(values);
    }
}
