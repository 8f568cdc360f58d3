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
 */
record ConvolutionTiles(
        BorderedImage input,
        AlphaChannel weigh,
        Axis axis,
        RunFilter down,
        RunFilter across,
        AlphaChannel restore,
        Region region,
        Image target) {
    /** The items of a group. The columns at each side of a tile only serve the filter along x. */
    private static final int COLUMNS = 128;

    /** An odd distance between rows puts the items that read one column on different banks of a GPU's local memory. */
    private static final int PITCH = COLUMNS + 1;

    private static final int ROWS = 32;

    Task task() {
        Size grid = Size.of(
                Math.ceilDiv(target.width(), width()) * COLUMNS,
                Math.ceilDiv(length(), rows()),
                axis == Axis.Y ? target.depth() : target.height());
        return WorkItem.forEach(grid, Size.of(COLUMNS, 1, 1), this::filter);
    }

    private void filter(WorkItem item) {
        int[] sources = item.localInts(COLUMNS);
        int self = item.localX();
        int x = item.groupX() * width() + self;
        int top = item.y() * rows();
        int plane = input.dimensionality() == Dimensionality.PLANE ? 0 : item.z();

        // A border takes several instructions, so the items share that work for the rows.
        sources[self] = axis == Axis.Y
                ? input.y().unfolded(region.y() + top - down.radius() + self)
                : input.z().unfolded(region.z() + top - down.radius() + self);
        item.barrier();

        int column = input.x().unfolded(region.x() + x - across.radius());
        if (across.isIdentity()) {
            store(x, top, plane, down.apply(rows(), row -> read(column, sources[row], plane)));
            return;
        }
        LocalTile tile = new LocalTile(item.localFloats(channels() * rows() * PITCH), channels());
        if (x < target.width() + 2 * across.radius()) {
            tile.set(self, PITCH, down.apply(rows(), row -> read(column, sources[row], plane)));
        }
        item.barrier();

        int start = self % rows() * PITCH + self / rows() * run();
        Float4[] sums = across.apply(run(), i -> tile.get(start + i));
        item.barrier();
        tile.set(start, 1, sums);
        item.barrier();

        if (self < width()) {
            store(x, top, plane, tile.get(self, PITCH, rows()));
        }
    }

    private Float4 read(int x, int row, int plane) {
        Double4 pixel = axis == Axis.Y
                ? input.readUnfolded(x, row, region.z() + plane)
                : input.readUnfolded(x, region.y() + plane, row);
        return Precision.narrowed(weigh.premultiply(pixel, Precision.SINGLE));
    }

    /** To spare a branch each, the rows past the end are stored in the last one, before that gets its own value. */
    private void store(int x, int top, int plane, Float4[] column) {
        if (x < target.width()) {
            RunFilter.unrolled(0, column.length, fromEnd -> {
                int i = column.length - 1 - fromEnd;
                int row = Math.min(top + i, length() - 1);
                target.set(
                        Math.min(x, target.width() - 1),
                        axis == Axis.Y ? row : plane,
                        axis == Axis.Y ? plane : row,
                        restore.restore(Precision.widened(column[i]), Precision.SINGLE));
            });
        }
    }

    /** Returns a tile's height, at which it fits the 32 KB of local memory that every device has. */
    private int rows() {
        return channels() == 1 ? ROWS : channels() == 4 ? ROWS / 4 : ROWS / 2;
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

    /** Pixels in local memory, with a plane for each channel. */
    @SuppressWarnings("ArrayRecordComponent") // it lives in a kernel, and is never compared
    private record LocalTile(float[] values, int channels) {
        Float4 get(int place) {
            return new Float4(get(place, 0), get(place, 1), get(place, 2), get(place, 3));
        }

        Float4[] get(int first, int step, int count) {
            Float4[] pixels = new Float4[count];
            for (int i = 0; i < count; i++) {
                pixels[i] = get(first + i * step);
            }
            return pixels;
        }

        void set(int first, int step, Float4[] pixels) {
            for (int i = 0; i < pixels.length; i++) {
                for (int channel = 0; channel < channels; channel++) {
                    values[index(first + i * step, channel)] = pixels[i].get(channel);
                }
            }
        }

        private float get(int place, int channel) {
            return channel < channels ? values[index(place, channel)] : 0;
        }

        private int index(int place, int channel) {
            return place + channel * (values.length / channels);
        }
    }
}
