package dev.texel.kernel;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Size;

/**
 * A {@link Reduction} of several values at once, over a plane or a volume, or over each of its rows or tiles. The kernel
 * runs once at each index, and returns an array of at most 128 values. Its task is two launches.
 *
 * <p>The buffer of results holds all the values of the first tile, then those of the next, in row-major order. So its
 * length must be the number of tiles times the length of the kernel's array. The order of combination depends on those
 * sizes alone, and every device gives the same bits.
 *
 * {@snippet :
 * Image picture = Image.of(Format.FLOAT, 640, 480);
 * Floats moments = Floats.allocate(3);
 * Task ofAll = Reduction.SUM.over(640, 480).into(moments, (x, y) -> {
 *     float value = picture.get(x, y);
 *     return new float[] {value, x * value, y * value};
 * });
 *
 * Floats peaks = Floats.allocate(480);
 * Task ofRows = Reduction.MAX.over(640, 480).perRow().into(peaks, (x, y) -> new float[] {picture.get(x, y)});
 * }
 */
public final class GridReduction {
    private final Reduction kind;
    private final Size grid;
    private final Size tile;

    GridReduction(Reduction kind, Size grid, Size tile) {
        this.kind = kind;
        this.grid = grid;
        this.tile = tile;
    }

    /** Returns the reduction of each row apart. */
    public GridReduction perRow() {
        return perTile(grid.width(), 1);
    }

    /** Returns the reduction of each tile apart, in each slice. A column is a tile that is 1 wide. */
    public GridReduction perTile(int width, int height) {
        return perTile(Size.of(width, height));
    }

    /** Returns the reduction of each box of this size apart. The last along each axis ends with the grid. */
    public GridReduction perTile(Size size) {
        return new GridReduction(kind, grid, size);
    }

    /** Returns the task that reduces the values at each pixel. */
    public Task into(Ints results, Kernel.Element2D<int[]> kernel) {
        return passes(ReductionType.of(kind, results)).task(kernel);
    }

    /** Returns the task that reduces the values at each voxel. */
    public Task into(Ints results, Kernel.Element3D<int[]> kernel) {
        return passes(ReductionType.of(kind, results)).task(kernel);
    }

    /** Returns the task that reduces the values at each pixel. */
    public Task into(Longs results, Kernel.Element2D<long[]> kernel) {
        return passes(ReductionType.of(kind, results)).task(kernel);
    }

    /** Returns the task that reduces the values at each voxel. */
    public Task into(Longs results, Kernel.Element3D<long[]> kernel) {
        return passes(ReductionType.of(kind, results)).task(kernel);
    }

    /** Returns the task that reduces the values at each pixel. */
    public Task into(Floats results, Kernel.Element2D<float[]> kernel) {
        return passes(ReductionType.of(kind, results)).task(kernel);
    }

    /** Returns the task that reduces the values at each voxel. */
    public Task into(Floats results, Kernel.Element3D<float[]> kernel) {
        return passes(ReductionType.of(kind, results)).task(kernel);
    }

    /** Returns the task that reduces the values at each pixel. */
    public Task into(Doubles results, Kernel.Element2D<double[]> kernel) {
        return passes(ReductionType.of(kind, results)).task(kernel);
    }

    /** Returns the task that reduces the values at each voxel. */
    public Task into(Doubles results, Kernel.Element3D<double[]> kernel) {
        return passes(ReductionType.of(kind, results)).task(kernel);
    }

    private <T, A> GridPasses<T, A> passes(ReductionType<T, A> type) {
        return new GridPasses<>(kind, type, LaneLayout.of(grid, tile, type.results()));
    }
}
