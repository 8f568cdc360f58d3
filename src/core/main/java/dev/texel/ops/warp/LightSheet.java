package dev.texel.ops.warp;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.SliceShift;
import java.util.Optional;

/**
 * The geometry of a stage-scanned light-sheet stack. Each slice is tilted against the coverslip, and the stage moves
 * along the coverslip by the spacing of z from one to the next. So, seen square to the slices, each lies further along
 * one of its own axes than the last.
 *
 * @param along the axis of a slice that is tilted
 * @param voxels the source's spacing
 */
public record LightSheet(Size source, Geometry voxels, Axis along, double cos, double sin) implements GridRecipe {
    public static LightSheet of(Header header, double degrees, Axis along) {
        if (!(Math.abs(degrees) > 0 && Math.abs(degrees) < 180) || along == Axis.Z) {
            throw new IllegalArgumentException(
                    "a light sheet is tilted along x or y, by an angle between -180° and 180° that is not 0; not along %s by %s"
                            .formatted(along, degrees));
        }
        if (Dimensionality.of(header.size()) != Dimensionality.VOLUME) {
            throw new IllegalArgumentException(
                    "deskew takes a stack along z, but the axes are %s: name them with --axes or FileOptions.withAxes"
                            .formatted(header.axes()));
        }
        // A scan in the other direction is the same as a tilt to the other side.
        double tilt = degrees < 0 ? 180 + degrees : degrees;
        double cos = StrictMath.sin(Math.toRadians(90 - tilt));
        double sin = StrictMath.sin(Math.toRadians(tilt));
        return new LightSheet(header.size(), WorldGrid.geometry(header, "the stack"), along, cos, sin);
    }

    /** Returns the grid in which the slices stay as they are, each moved to its place. */
    @Override
    public SamplingGrid grid() {
        double shift = shift();
        double travel = shift * (source.depth() - 1);
        MatrixRow inSlice = tilted().plus(MatrixRow.Z.times(-shift)).plus(Math.min(travel, 0));
        return grid(
                inSlice,
                MatrixRow.Z,
                length() - 1 + Math.abs(travel),
                source.depth() - 1,
                step() * sin,
                SliceShift.NONE);
    }

    /** Returns the grid whose slices are parallel to the coverslip, and as far apart as a slice's pixels. */
    public SamplingGrid upright() {
        int last = length() - 1;
        double stride = step() / pixel();
        // The pixel i of slice k goes to i·cos + k·stride along the coverslip, and to (last - i)·sin above it.
        MatrixRow inSlice = MatrixRow.Z.times(-1 / sin).plus(last);
        MatrixRow slice =
                tilted().plus(Math.min(last * cos, 0)).plus(inSlice.times(-cos)).dividedBy(stride);
        SliceShift shift = along == Axis.X ? new SliceShift.By(shift(), 0) : new SliceShift.By(0, shift());
        return grid(inSlice, slice, last * Math.abs(cos) + (source.depth() - 1) * stride, last * sin, pixel(), shift);
    }

    /** The extents are from the first pixel's centre to the last one's. */
    private SamplingGrid grid(
            MatrixRow inSlice, MatrixRow slice, double extent, double height, double spacing, SliceShift shift) {
        int length = SamplingGrid.length(Math.ceil(extent - SamplingGrid.SLIVER) + 1);
        int depth = SamplingGrid.length(Math.ceil(height - SamplingGrid.SLIVER) + 1);
        Geometry geometry = voxels.withSpacing(voxels.spacing()[0], voxels.spacing()[1], spacing);
        return along == Axis.X
                ? new SamplingGrid(
                        Size.of(length, source.height(), depth),
                        ProjectiveMatrix.affine(inSlice, MatrixRow.Y, slice),
                        Optional.of(geometry),
                        shift)
                : new SamplingGrid(
                        Size.of(source.width(), length, depth),
                        ProjectiveMatrix.affine(MatrixRow.X, inSlice, slice),
                        Optional.of(geometry),
                        shift);
    }

    /** Returns by how many pixels a slice lies further along than the last. */
    private double shift() {
        return step() * cos / pixel();
    }

    private MatrixRow tilted() {
        return ProjectiveMatrix.IDENTITY.row(along);
    }

    private int length() {
        return Span.lengthOf(source, along);
    }

    private double pixel() {
        return voxels.spacing()[Span.indexOf(along)];
    }

    private double step() {
        return voxels.spacing()[2];
    }
}
