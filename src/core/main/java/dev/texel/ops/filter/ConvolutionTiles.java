package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.ops.Axis;
import dev.texel.ops.chunk.Dimensionality;

/**
 * One pass of a {@link TiledConvolution}, in which each work-group computes a tile. Each item filters one column of it,
 * and then a run of one row. Columns are read and stored whole, so that neighbouring items touch neighbouring pixels.
 *
 * @param weigh the channel by which the colours that are read are multiplied
 * @param axis y or z, along which the columns run
 * @param restore the channel by which the colours that are written are divided
 * @param region the part of the result that the target holds
 * @param turns the number of channels, as no constant, so that one copy of the code along x serves them all
 */
record ConvolutionTiles(
        BorderedImage input,
        AlphaChannel weigh,
        Axis axis,
        RunFilter down,
        RunFilter across,
        AlphaChannel restore,
        Region region,
        Image target,
        int turns) {
    /** The items of a group. The columns at each side of a tile only serve the filter along x. */
    private static final int COLUMNS = 128;

    /** A GPU's local memory has this many banks, each of which serves one item at a time. */
    private static final int BANKS = 32;

    /** The rows that an item stores in one turn of a loop. More would take the CPU's JIT longer to compile. */
    private static final int STORES = 8;

    Task task() {
        Size grid = Size.of(
                Math.ceilDiv(target.width(), width()) * COLUMNS,
                Math.ceilDiv(length(), rows()),
                axis == Axis.Y ? target.depth() : target.height());
        return WorkItem.forEach(grid, Size.of(COLUMNS, 1, 1), this::filter);
    }

    private void filter(WorkItem item) {
        int[] sources = item.localInts(COLUMNS);
        float[] tile = item.localFloats(channels() * planeLength());
        int self = item.localX();
        int x = item.groupX() * width() + self;
        int top = item.y() * rows();
        int plane = input.dimensionality() == Dimensionality.PLANE ? 0 : item.z();

        // A border takes several instructions, so the items share that work for the rows.
        sources[self] = axis == Axis.Y
                ? input.y().unfolded(region.y() + top - down.radius() + self)
                : input.z().unfolded(region.z() + top - down.radius() + self);
        item.barrier();

        if (x < target.width() + 2 * across.radius()) {
            int column = input.x().unfolded(region.x() + x - across.radius());
            // A column of fill keeps the tile's zeros, where its sums might be -0.
            if (input.x().fillSign(column) >= 0) {
                putColumn(tile, self, down.apply(channels(), rows(), row -> read(column, sources[row], plane)));
            }
        }
        if (!across.isIdentity()) {
            item.barrier();
            int start = rowStart(item.x() & (rows() - 1)) + self / rows() * run();
            for (int channel = 0; channel < turns; channel++) {
                filterRun(item, tile, channel * planeLength() + start);
            }
            item.barrier();
        }
        if (self < width() && x < target.width()) {
            storeColumn(tile, self, Math.min(x, target.width() - 1), top, plane);
        }
    }

    private Float4 read(int x, int row, int plane) {
        Double4 pixel = axis == Axis.Y
                ? input.readUnfolded(x, row, region.z() + plane)
                : input.readUnfolded(x, region.y() + plane, row);
        return Precision.narrowed(weigh.premultiply(pixel, Precision.SINGLE));
    }

    private void putColumn(float[] tile, int self, float[][] sums) {
        for (int channel = 0; channel < sums.length; channel++) {
            for (int row = 0; row < sums[channel].length; row++) {
                tile[self + (channel * planeLength() + rowStart(row))] = sums[channel][row];
            }
        }
    }

    private void filterRun(WorkItem item, float[] tile, int start) {
        float[] sums = across.apply(1, run(), i -> Float4.all(tile[start + i]))[0];
        item.barrier();
        for (int i = 0; i < sums.length; i++) {
            tile[start + i] = sums[i];
        }
    }

    /** To spare a branch each, the rows past the end are stored in the last one, before that gets its own value. */
    private void storeColumn(float[] tile, int self, int x, int top, int plane) {
        int batches = (Math.min(rows(), length() - top) + STORES - 1) / STORES;
        for (int batch = 0; batch < batches; batch++) {
            // The mask changes nothing, but lets the host prove the places in range.
            int first = (batch * STORES) & (rows() - STORES);
            for (int i = STORES - 1; i >= 0; i--) {
                int place = self + rowStart(first) + rowStart(i);
                int row = Math.min(top + first + i, length() - 1);
                Float4 sum =
                        new Float4(get(tile, place, 0), get(tile, place, 1), get(tile, place, 2), get(tile, place, 3));
                target.set(
                        x,
                        axis == Axis.Y ? row : plane,
                        axis == Axis.Y ? plane : row,
                        restore.restore(Precision.widened(sum), Precision.SINGLE));
            }
        }
    }

    private float get(float[] tile, int place, int channel) {
        return channel < channels() ? tile[place + channel * planeLength()] : 0;
    }

    /**
     * Returns where a row starts in a channel's plane. Each is shifted a little further, so that neighbouring items,
     * which take all the rows of some neighbouring runs, read different banks.
     */
    private int rowStart(int row) {
        int keptBits = Integer.lowestOneBit(run()) - 1;
        return row * (COLUMNS + 1) + (row & ~keptBits) * (BANKS / rows() - 1);
    }

    private int planeLength() {
        return rows() * COLUMNS + BANKS;
    }

    /** Returns a tile's height, at which it fits the 32 KB of local memory that every device has. */
    private int rows() {
        return channels() == 1 ? 32 : channels() == 4 ? 8 : 16;
    }

    /** Returns the length of the runs into which the rows are cut, so that each item has one. */
    private int run() {
        return (COLUMNS - 2 * across.radius()) / (COLUMNS / rows());
    }

    private int width() {
        return run() * (COLUMNS / rows());
    }

    private int length() {
        return axis == Axis.Y ? target.height() : target.depth();
    }

    private int channels() {
        return target.format().channels();
    }
}
