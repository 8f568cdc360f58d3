package dev.texel.ops.warp;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.AreaFilter;
import dev.texel.ops.filter.PartialSums;
import dev.texel.ops.filter.Point;

/**
 * A shrink along the axes, whose pixels each cover so much that they are {@linkplain PartialSums summed in pieces}.
 *
 * <p>Nearly all of such a result may lie outside the source. Unless the border repeats, all pixels past an edge are
 * then alike, so only the nearest of them are computed.
 *
 * @param result the size of the whole result
 */
record SteepShrink(AreaFilter filter, ProjectiveMatrix matrix, Size source, Size result, Border border) {
    Kernel.Pixel3D kernel(Chunk chunk) {
        Region region = chunk.region();
        Span columns = distinct(region, Axis.X);
        Span rows = distinct(region, Axis.Y);
        Span slices = distinct(region, Axis.Z);
        Region computed = Span.region(columns, rows, slices);
        AreaFilter.Pieces pieces = filter.pieces();
        PartialSums.Total sums = new PartialSums(
                        chunk,
                        computed.sizeIn(result),
                        filter.input().image().format().channels(),
                        (a, b) -> a.plus(b))
                .of(pieces.count(), (x, y, z, piece) -> filter.sum(centre(computed, x, y, z), pieces, piece));
        return (x, y, z) -> {
            int i = nearest(columns, region.x() + x);
            int j = nearest(rows, region.y() + y);
            int k = nearest(slices, region.z() + z);
            return filter.mean(centre(computed, i, j, k), sums.at(i, j, k));
        };
    }

    private Point centre(Region corner, int x, int y, int z) {
        return matrix.applyAffine(corner.x() + x, corner.y() + y, corner.z() + z);
    }

    /** Returns the place in a span of the index that is nearest to another. */
    private static int nearest(Span span, int index) {
        return Math.min(Math.max(index - span.start(), 0), span.length() - 1);
    }

    /** Returns the indices along an axis whose pixels stand for all those of a region. */
    private Span distinct(Region region, Axis axis) {
        Span wanted = Span.of(region, axis);
        MatrixRow row = matrix.row(axis);
        double step = row.get(Span.indexOf(axis));
        if (border == Border.WRAP || border == Border.MIRROR || step == 0) {
            return wanted;
        }
        double box = filter.box().get(axis);
        double before = (-box - row.constant()) / step;
        double after = (Span.lengthOf(source, axis) + box - row.constant()) / step;
        int end = Span.lengthOf(result, axis) - 1;
        int low = Math.clamp((long) Math.floor(Math.min(before, after)), 0, end);
        int high = Math.clamp((long) Math.ceil(Math.max(before, after)), 0, end);
        int first = Math.clamp(wanted.start(), low, high);
        return new Span(first, Math.clamp(wanted.last(), low, high) - first + 1);
    }
}
