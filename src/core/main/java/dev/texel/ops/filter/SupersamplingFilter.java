package dev.texel.ops.filter;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;

/**
 * The mean of the footprint of a result's pixel, for warps that turn or tilt it. The pixel is cut into a grid whose
 * cells are no larger than the source's pixels, and the linear filter is taken at the centre of each.
 */
public record SupersamplingFilter(SeparableFilter<?> linear, Mapping mapping) {
    /** This bounds the work near a horizon, where a pixel covers ever more. */
    private static final int MOST_STEPS_IN_A_PLANE = 64;

    private static final int MOST_STEPS_IN_A_VOLUME = 32;

    /** The voxels that the linear filter blends. */
    private static final int TERMS_OF_A_CELL = 8;

    /** Takes any place in the result to the source. */
    public interface Mapping extends Kernel {
        Point at(double x, double y, double z);
    }

    /** How many cells a pixel is cut into along each axis. */
    private record Cells(int columns, int rows, int slices) {}

    /**
     * Returns a chunk's kernel. Where a voxel has too many cells for one launch, passes before it add up the first
     * slices of cells. The order of the terms is the same either way, and so are the bits.
     *
     * @param result the size of the whole result
     * @param near the part of the result that those passes cover
     */
    public Kernel.Pixel3D kernel(Chunk chunk, Size result, Region near) {
        Region corner = chunk.region();
        Cells cells = cells(footprint(0, 0, 0), mostSteps());
        int perPass = Math.max(PartialSums.MOST_TERMS / TERMS_OF_A_CELL / (cells.columns * cells.rows), 1);
        if (cells.slices <= perPass) {
            return (x, y, z) -> mean(corner.x() + x, corner.y() + y, corner.z() + z, 0, Precision.emptySum());
        }
        Format doubles =
                new Format(Component.FLOAT64, linear.input().image().format().channels());
        Image sums = chunk.scratch(doubles, near.sizeIn(result));
        int last = (cells.slices - 1) / perPass * perPass;
        for (int slice = 0; slice < last; slice += perPass) {
            int first = slice;
            chunk.runFirst(Dimensionality.fill(sums, (x, y, z) -> {
                Double4 before = first == 0 ? Precision.emptySum() : sums.getDouble4(x, y, z);
                int i = near.x() + x;
                int j = near.y() + y;
                int k = near.z() + z;
                return add(i, j, k, cells(i, j, k), first, first + perPass, before);
            }));
        }
        return (x, y, z) -> {
            int i = corner.x() + x - near.x();
            int j = corner.y() + y - near.y();
            int k = corner.z() + z - near.z();
            boolean begun = i >= 0 && i < near.width() && j >= 0 && j < near.height() && k >= 0 && k < near.depth();
            Double4 before = begun ? sums.getDouble4(i, j, k) : Precision.emptySum();
            return mean(corner.x() + x, corner.y() + y, corner.z() + z, begun ? last : 0, before);
        };
    }

    /** Returns how far into a constant border an affine warp's pixel must lie to have just one cell. */
    public double reach() {
        return reach(footprint(0, 0, 0));
    }

    private static double reach(Point sides) {
        return sides.x() + sides.y() + sides.z() + 1;
    }

    /** Returns a pixel's mean, given the sum of its cells before some slice of them. */
    private Double4 mean(double x, double y, double z, int first, Double4 before) {
        Cells cells = cells(x, y, z);
        Double4 sum = add(x, y, z, cells, first, cells.slices, before);
        return linear.alphaChannel().mean(sum, cells.columns * cells.rows * cells.slices);
    }

    /** Adds a range of the slices of a pixel's cells to a sum. */
    private Double4 add(double x, double y, double z, Cells cells, int first, int end, Double4 before) {
        Double4 sum = before;
        for (int k = first; k < Math.min(end, cells.slices); k++) {
            for (int j = 0; j < cells.rows; j++) {
                for (int i = 0; i < cells.columns; i++) {
                    Point point = mapping.at(
                            x + offset(i, cells.columns), y + offset(j, cells.rows), z + offset(k, cells.slices));
                    sum = sum.plus(linear.premultiplied(point));
                }
            }
        }
        return sum;
    }

    private Cells cells(double x, double y, double z) {
        Point sides = footprint(x, y, z);
        // Far into a constant border all samples are alike, and most of a result may lie there.
        boolean alike = linear.input().isFillAround(mapping.at(x, y, z), reach(sides));
        return cells(sides, alike ? 1 : mostSteps());
    }

    private Cells cells(Point sides, int most) {
        return new Cells(steps(sides.x(), most), steps(sides.y(), most), isPlane() ? 1 : steps(sides.z(), most));
    }

    /** Returns how long a pixel's sides are in the source. */
    private Point footprint(double x, double y, double z) {
        return new Point(
                distance(mapping.at(x - 0.5, y, z), mapping.at(x + 0.5, y, z)),
                distance(mapping.at(x, y - 0.5, z), mapping.at(x, y + 0.5, z)),
                isPlane() ? 0 : distance(mapping.at(x, y, z - 0.5), mapping.at(x, y, z + 0.5)));
    }

    private int mostSteps() {
        return isPlane() ? MOST_STEPS_IN_A_PLANE : MOST_STEPS_IN_A_VOLUME;
    }

    private boolean isPlane() {
        return linear.input().dimensionality() == Dimensionality.PLANE;
    }

    private static double offset(int step, int steps) {
        return (step + 0.5) / steps - 0.5;
    }

    /** A length that is NaN, as behind a horizon, gets one step. */
    private static int steps(double length, int most) {
        return Math.min(Math.max((int) Math.ceil(length - 1e-6), 1), most);
    }

    private static double distance(Point a, Point b) {
        double x = a.x() - b.x();
        double y = a.y() - b.y();
        double z = a.z() - b.z();
        return Math.sqrt(x * x + y * y + z * z);
    }
}
