package dev.texel.contract;

import static dev.texel.contract.Checks.assertFails;
import static dev.texel.contract.Checks.verify;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.GridReduction;
import dev.texel.kernel.Maths;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Reductions of several values at once, and of rows and tiles. */
class GridReductionTest {
    private static final int PARAMETERS = 6;

    /** The upper triangle of the normal equations, their right side, and the squared error. */
    private static final int SUMS = PARAMETERS * (PARAMETERS + 1) / 2 + PARAMETERS + 1;

    private static final int SIDE = 96;

    private record Shape(Size grid, Size tile) {}

    private static List<Shape> shapes() {
        List<Shape> shapes = new ArrayList<>(List.of(
                new Shape(Size.of(1), Size.of(1)),
                new Shape(Size.of(70_001), Size.of(70_001)),
                new Shape(Size.of(301, 67), Size.of(301, 67)),
                new Shape(Size.of(301, 67), Size.of(301, 1)),
                new Shape(Size.of(301, 67), Size.of(1, 67)),
                new Shape(Size.of(301, 67), Size.of(Integer.MAX_VALUE, 1000)),
                new Shape(Size.of(512, 24, 2), Size.of(256, 12, 2)),
                new Shape(Size.of(1, 5000), Size.of(1, 5000)),
                new Shape(Size.of(20, 9, 33), Size.of(1, 1, 33))));
        Random random = new Random(16);
        for (int i = 0; i < 12; i++) {
            shapes.add(new Shape(size(random, 100, 30, 6), size(random, 60, 20, 4)));
        }
        return shapes;
    }

    private static Size size(Random random, int width, int height, int depth) {
        return Size.of(1 + random.nextInt(width), 1 + random.nextInt(height), 1 + random.nextInt(depth));
    }

    private static long hash(int x, int y, int z) {
        long mixed = (x + 100_003L * (y + 10_007L * z) + 1) * 0x9e3779b97f4a7c15L;
        return mixed ^ (mixed >>> 29);
    }

    @OnEveryDevice
    void everyIndexRunsOnceAndGoesToItsOwnTile(Device device) {
        for (Shape shape : shapes()) {
            Size grid = shape.grid();
            long[] expected = countsAndHashes(grid, shape.tile());
            Longs results = Longs.allocate(expected.length);
            Ints visits = Ints.allocate(grid.count());

            device.run(Reduction.SUM.over(grid).perTile(shape.tile()).into(results, (x, y, z) -> {
                visits.atomicAdd(x + (long) grid.width() * (y + grid.height() * z), 1);
                return new long[] {1, hash(x, y, z)};
            }));

            assertThat(results.toArray()).as("%s", shape).isEqualTo(expected);
            assertThat(Arrays.stream(visits.toArray()).distinct())
                    .as("%s", shape)
                    .containsExactly(1);
        }
    }

    private static long[] countsAndHashes(Size grid, Size tile) {
        int across = Math.ceilDiv(grid.width(), tile.width());
        int down = Math.ceilDiv(grid.height(), tile.height());
        long[] sums = new long[2 * across * down * Math.ceilDiv(grid.depth(), tile.depth())];
        for (int i = 0; i < grid.count(); i++) {
            int x = i % grid.width();
            int y = i / grid.width() % grid.height();
            int z = i / grid.width() / grid.height();
            int at = 2 * (x / tile.width() + across * (y / tile.height() + down * (z / tile.depth())));
            sums[at]++;
            sums[at + 1] += hash(x, y, z);
        }
        return sums;
    }

    @OnEveryDevice
    void sumsOfFloatsHaveTheSameBitsEverywhere(Device device) {
        Doubles in = Doubles.of(new Random(1).doubles(300 * 250, -1, 3).toArray());
        Floats sums = Floats.allocate(2);

        verify(device, Reduction.SUM.over(300, 250).into(sums, (x, y) -> {
            float value = (float) in.get(300 * y + x);
            return new float[] {value, -value};
        }));

        // A value is rounded once, at most 32 times in its lane, and at most 32 + 1 + 16 + 16 times after that.
        double bound = 98 * 0x1p-24 * 3 * in.length();
        assertThat((double) sums.get(0)).isCloseTo(Arrays.stream(in.toArray()).sum(), within(bound));
        assertThat(sums.get(1)).isEqualTo(-sums.get(0));
    }

    @OnEveryDevice
    void leastAndGreatestAreAsMathHasThem(Device device) {
        Doubles greatest = Doubles.allocate(2 * 3);
        Ints least = Ints.allocate(3);

        device.run(
                Reduction.MAX.over(700, 3).perRow().into(greatest, (x, y) ->
                        new double[] {-1 - x - y, x != 650 || y == 0 ? -0.0 : y == 1 ? 0 : Double.NaN}),
                Reduction.MIN.over(700, 3).perRow().into(least, (x, y) -> new int[] {1000 - x + y}));

        assertThat(Arrays.stream(greatest.toArray()).boxed()).containsExactly(-1.0, -0.0, -2.0, 0.0, -3.0, Double.NaN);
        assertThat(least.toArray()).containsExactly(301, 302, 303);
    }

    @OnEveryDevice
    void theKernelMayReadTheResultsThatItReplaces(Device device) {
        Ints results = Ints.of(1, 10);

        device.run(Reduction.SUM.over(2, 2).perRow().into(results, (_, y) -> new int[] {results.get(1 - y)}));

        assertThat(results.toArray()).containsExactly(20, 2);
    }

    @OnEveryDevice
    void theMostValuesFit(Device device) {
        Ints counts = Ints.allocate(128);

        device.run(Reduction.SUM.over(10, 10).into(counts, (x, _) -> {
            int[] values = new int[128];
            values[0] = 1;
            values[127] = x;
            return values;
        }));

        assertThat(counts.toArray()).startsWith(100, 0).endsWith(0, 450);
    }

    @OnEveryDevice
    void anArrayOfAnotherLengthFails(Device device) {
        GridReduction sum = Reduction.SUM.over(4, 4);
        assertFails(device, sum.into(Ints.allocate(1), (x, y) -> new int[] {x, y}))
                .hasMessageStartingWith("task \"sum\" failed: the reduction's buffer does not match");
        assertFails(device, sum.into(Ints.allocate(3), (x, y) -> new int[] {x, y}))
                .hasMessageStartingWith("task \"sum\" failed: the reduction's buffer does not match");
    }

    @OnEveryDevice
    void aNullArrayFails(Device device) {
        Task task = Reduction.SUM.over(4, 4).into(Ints.allocate(1), (x, y) -> x == 2 ? null : new int[] {y});
        assertFails(device, task.named("rows"))
                .hasMessage("task \"rows\" failed: the reduction's kernel returned null, not an array of values");
    }

    @Test
    void shapesThatDoNotFitAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        Reduction.SUM.over(97, 71).perTile(16, 16).into(Ints.allocate(48), (x, _) -> new int[] {x}))
                .withMessageContainingAll("7 x 5 tiles", "a multiple of 35", "Ints[48]");
        GridReduction rows = Reduction.SUM.over(8, 3).perRow();
        for (int length : new int[] {0, 2, 4, 3 * 129}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> rows.into(Ints.allocate(length), (x, _) -> new int[] {x}))
                    .withMessageContaining("a multiple of 3, from 3 to 384");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reduction.SUM.over(Size.of(2, 2, 2)).into(Ints.allocate(1), (x, _) -> new int[] {x}))
                .withMessageContaining("must take (x, y, z)");
        Size huge = Size.of(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Reduction.SUM.over(huge).into(Ints.allocate(1), (x, _, _) -> new int[] {x}))
                .withMessageContaining("too large");
    }

    @OnEveryDevice
    void aStepOfAnAffineRegistrationIsThreeLaunches(Device device) {
        float[] truth = {0.02f, -0.03f, 1.5f, 0.03f, 0.01f, -0.75f};
        Image moving = Image.of(Format.FLOAT, SIDE, SIDE);
        Image fixed = Image.like(moving);
        Floats warp = Floats.of(truth);
        Texture2D texture = Texture2D.of(moving, Sampler.linear());
        device.run(
                Task.fill(moving, (x, y) -> Maths.sin(0.11f * x) * Maths.cos(0.13f * y)),
                Task.fill(fixed, (x, y) -> texture.sample(x + shift(warp, 0, x, y), y + shift(warp, 3, x, y))),
                Task.fill(warp, _ -> 0));
        Floats sums = Floats.allocate(SUMS);
        Graph step = Graph.of(
                Reduction.SUM.over(SIDE, SIDE).into(sums, (x, y) -> normalTerms(texture, fixed, warp, x, y)),
                Task.forEach(1, _ -> solve(sums, warp)));
        long before = device.statistics().launches();

        for (int i = 0; i < 6; i++) {
            device.run(step);
        }

        assertThat(device.statistics().launches() - before).isEqualTo(6 * 3);
        // The texture unit places a sample to 1/256 of a pixel.
        assertThat(warp.toArray()).containsExactly(truth, within(1f / 256));
    }

    private static float shift(Floats warp, int row, int x, int y) {
        return warp.get(row) * (x - SIDE / 2) + warp.get(row + 1) * (y - SIDE / 2) + warp.get(row + 2);
    }

    private static float[] normalTerms(Texture2D moving, Image fixed, Floats warp, int x, int y) {
        float u = x + shift(warp, 0, x, y);
        float v = y + shift(warp, 3, x, y);
        float dx = moving.sample(u + 0.5f, v) - moving.sample(u - 0.5f, v);
        float dy = moving.sample(u, v + 0.5f) - moving.sample(u, v - 0.5f);
        float error = fixed.get(x, y) - moving.sample(u, v);
        int cx = x - SIDE / 2;
        int cy = y - SIDE / 2;
        float[] row = {dx * cx, dx * cy, dx, dy * cx, dy * cy, dy, error};
        float[] terms = new float[SUMS];
        for (int i = 0, at = 0; i < row.length; i++) {
            for (int j = i; j < row.length; j++) {
                terms[at++] = row[i] * row[j];
            }
        }
        return terms;
    }

    /** Solves the normal equations by elimination, which needs no pivoting since they are positive definite. */
    private static void solve(Floats sums, Floats warp) {
        float[][] system = new float[PARAMETERS][PARAMETERS + 1];
        for (int i = 0, at = 0; i < PARAMETERS; i++) {
            for (int j = i; j <= PARAMETERS; j++) {
                system[i][j] = sums.get(at++);
            }
        }
        for (int pivot = 0; pivot < PARAMETERS; pivot++) {
            for (int i = pivot + 1; i < PARAMETERS; i++) {
                for (int j = i; j <= PARAMETERS; j++) {
                    system[i][j] -= system[pivot][i] / system[pivot][pivot] * system[pivot][j];
                }
            }
        }
        for (int i = PARAMETERS - 1; i >= 0; i--) {
            float change = system[i][PARAMETERS] / system[i][i];
            warp.set(i, warp.get(i) + change);
            for (int above = 0; above < i; above++) {
                system[above][PARAMETERS] -= system[above][i] * change;
            }
        }
    }
}
