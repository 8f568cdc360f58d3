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
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The rows or columns of an affine warp's result that lie wholly in a constant border, as most of a deskewed stack's
 * do. They need no filter, and all pixels of a line share the test.
 *
 * @param along x for rows, or y for columns
 */
record EmptyLines(Axis along, Band x, Band y, Band z) {
    /** The test repays itself once this share of the lines is empty. */
    private static final double WORTHWHILE = 0.2;

    /** That share is estimated from this many lines along each axis. */
    private static final int SAMPLES = 8;

    /**
     * The lines that may reach the source along one of its axes. The first three numbers give how far the middle of a
     * line lies from that of the source.
     */
    private record Band(float perLine, float perSlice, float constant, float halfWidth) {
        boolean misses(int line, int slice) {
            return Math.abs(Math.fma(perLine, (float) line, Math.fma(perSlice, (float) slice, constant))) > halfWidth;
        }
    }

    /**
     * Returns the empty lines, if there are many.
     *
     * @param reach how far to each side of a point the filter reads
     */
    static Optional<EmptyLines> of(ProjectiveMatrix matrix, Size source, Point reach, Size result) {
        return Stream.of(Axis.X, Axis.Y)
                .map(along -> new EmptyLines(
                        along,
                        band(matrix.x(), source.width(), reach.x(), along, result),
                        band(matrix.y(), source.height(), reach.y(), along, result),
                        band(matrix.z(), source.depth(), reach.z(), along, result)))
                .filter(lines -> lines.areMany(result))
                .findFirst();
    }

    private static Band band(MatrixRow row, int length, double reach, Axis along, Size result) {
        double halfLine = row.get(Span.indexOf(along)) * (Span.lengthOf(result, along) - 1) / 2;
        // This is more than the floats here, or those of the filter, can err.
        double margin = 1 + 0x1p-20 * (row.reach(result) + length);
        return new Band(
                (float) (along == Axis.X ? row.y() : row.x()),
                (float) row.z(),
                (float) (row.constant() + halfLine - (length - 1) / 2.0),
                (float) (Math.abs(halfLine) + length / 2.0 + reach + margin));
    }

    private boolean areMany(Size result) {
        int lines = along == Axis.X ? result.height() : result.width();
        int empty = 0;
        for (int j = 0; j < SAMPLES; j++) {
            for (int k = 0; k < SAMPLES; k++) {
                empty += isEmpty(sample(j, lines), sample(k, result.depth())) ? 1 : 0;
            }
        }
        return empty >= WORTHWHILE * SAMPLES * SAMPLES;
    }

    private static int sample(int number, int length) {
        return (int) ((number + 0.5) / SAMPLES * length);
    }

    /** Returns the kernel of a region that gives the fill in these lines, and asks another for the rest. */
    Kernel.Pixel3D around(Kernel.Pixel3D warp, Region region, Format format, Double4 fill) {
        Bits4 bits = format.encode(fill);
        return (i, j, k) -> isEmpty(along == Axis.X ? region.y() + j : region.x() + i, region.z() + k)
                ? bits
                : format.encode(warp.at(i, j, k));
    }

    private boolean isEmpty(int line, int slice) {
        boolean empty = x.misses(line, slice);
        empty |= y.misses(line, slice);
        empty |= z.misses(line, slice);
        return empty;
    }
}
