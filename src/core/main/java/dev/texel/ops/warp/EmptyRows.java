package dev.texel.ops.warp;

import dev.texel.data.Bits4;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Axis;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.Point;

/**
 * The rows of an affine warp's result that lie wholly in a constant border, as most of a deskewed stack's do. They need
 * no filter, and all pixels of a row share the test.
 */
record EmptyRows(Band x, Band y, Band z) {
    /** The test repays itself once this share of the rows is empty. */
    private static final double WORTHWHILE = 0.2;

    /** That share is estimated from this many rows along each axis. */
    private static final int SAMPLES = 8;

    /**
     * The rows that may reach the source along one of its axes.
     *
     * @param middle gives how far a row's middle lies from the source's
     */
    private record Band(MatrixRow.InFloat middle, float halfWidth) {
        static Band of(MatrixRow row, int length, double reach, Size result) {
            double halfRow = row.x() * (result.width() - 1) / 2;
            // The last term is more than the floats here, or those of the filter, can err.
            double halfWidth = Math.abs(halfRow) + length / 2.0 + reach + 1 + 0x1p-20 * (row.reach(result) + length);
            return new Band(row.plus(halfRow - (length - 1) / 2.0).inFloat(), (float) halfWidth);
        }

        boolean misses(int atY, int atZ) {
            return Math.abs(Math.fma(middle.y(), (float) atY, Math.fma(middle.z(), (float) atZ, middle.constant())))
                    > halfWidth;
        }
    }

    /** Takes how far to each side of a point the filter reads. */
    static EmptyRows of(ProjectiveMatrix matrix, Size source, Point reach, Size result) {
        return new EmptyRows(
                band(Axis.X, matrix, source, reach, result),
                band(Axis.Y, matrix, source, reach, result),
                band(Axis.Z, matrix, source, reach, result));
    }

    private static Band band(Axis axis, ProjectiveMatrix matrix, Size source, Point reach, Size result) {
        return Band.of(matrix.row(axis), Span.lengthOf(source, axis), reach.get(axis), result);
    }

    boolean areMany(Size result) {
        int empty = 0;
        for (int j = 0; j < SAMPLES; j++) {
            for (int k = 0; k < SAMPLES; k++) {
                empty += isEmpty(sample(j, result.height()), sample(k, result.depth())) ? 1 : 0;
            }
        }
        return empty >= WORTHWHILE * SAMPLES * SAMPLES;
    }

    private static int sample(int number, int length) {
        return (int) ((number + 0.5) / SAMPLES * length);
    }

    /** Returns the kernel of a region that gives the fill in these rows, and asks another for the rest. */
    Kernel.Pixel3D around(Kernel.Pixel3D warp, Region region, Format format, Double4 fill) {
        Bits4 bits = format.encode(fill);
        return (i, j, k) -> isEmpty(region.y() + j, region.z() + k) ? bits : format.encode(warp.at(i, j, k));
    }

    private boolean isEmpty(int atY, int atZ) {
        boolean empty = x.misses(atY, atZ);
        empty |= y.misses(atY, atZ);
        empty |= z.misses(atY, atZ);
        return empty;
    }
}
