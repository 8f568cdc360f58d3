package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.kernel.Kernel;
import dev.texel.ops.chunk.Dimensionality;

/**
 * The mean of the footprint of a result's pixel, for warps that turn or tilt it. The pixel is cut into a grid whose
 * cells are no larger than the source's pixels, and the linear filter is taken at the centre of each.
 */
public record SupersamplingFilter(Interpolator linear, Mapping mapping, SliceShift shift) implements Supersampler {
    /** This bounds the work near a horizon, where a pixel covers ever more. */
    static final int MOST_STEPS_IN_A_PLANE = 64;

    private static final int MOST_STEPS_IN_A_VOLUME = 32;

    /** Takes any place in the result to the source. */
    public interface Mapping extends Kernel {
        Point at(double x, double y, double z);
    }

    @Override
    public Precision precision() {
        return Precision.DOUBLE;
    }

    @Override
    public Cells cells() {
        return cells(footprint(0, 0, 0), mostSteps(linear.input()));
    }

    /** Returns how far into a constant border an affine warp's pixel must lie to have just one cell. */
    public double reach() {
        return reach(footprint(0, 0, 0));
    }

    private static double reach(Point sides) {
        return sides.x() + sides.y() + sides.z() + 1;
    }

    @Override
    public Double4 mean(int x, int y, int z, int first, Double4 before) {
        Cells cells = cells(x, y, z);
        Double4 sum = add(x, y, z, cells, first, cells.slices(), before);
        return linear.alphaChannel().mean(sum, cells.columns() * cells.rows() * cells.slices());
    }

    @Override
    public Double4 add(int x, int y, int z, int first, int end, Double4 before) {
        return add(x, y, z, cells(x, y, z), first, end, before);
    }

    private Double4 add(double x, double y, double z, Cells cells, int first, int end, Double4 before) {
        Double4 sum = before;
        for (int k = first; k < Math.min(end, cells.slices()); k++) {
            for (int j = 0; j < cells.rows(); j++) {
                for (int i = 0; i < cells.columns(); i++) {
                    Point point = mapping.at(
                            x + offset(i, cells.columns()), y + offset(j, cells.rows()), z + offset(k, cells.slices()));
                    sum = sum.plus(linear.premultiplied(new Place.Floating(point, shift)));
                }
            }
        }
        return sum;
    }

    private Cells cells(double x, double y, double z) {
        return cells(mapping.at(x, y, z), footprint(x, y, z));
    }

    Cells cells(Point centre, Point sides) {
        // Far into a constant border all samples are alike, and most of a result may lie there.
        boolean alike = linear.input().isFillAround(centre, reach(sides));
        return cells(sides, alike ? 1 : mostSteps(linear.input()));
    }

    private Cells cells(Point sides, int most) {
        return new Cells(steps(sides.x(), most), steps(sides.y(), most), isPlane() ? 1 : steps(sides.z(), most));
    }

    /** Returns how long a pixel's sides are in the source. */
    Point footprint(double x, double y, double z) {
        return new Point(
                distance(mapping.at(x - 0.5, y, z), mapping.at(x + 0.5, y, z)),
                distance(mapping.at(x, y - 0.5, z), mapping.at(x, y + 0.5, z)),
                isPlane() ? 0 : distance(mapping.at(x, y, z - 0.5), mapping.at(x, y, z + 0.5)));
    }

    private boolean isPlane() {
        return linear.input().dimensionality() == Dimensionality.PLANE;
    }

    static int mostSteps(BorderedImage input) {
        return input.dimensionality() == Dimensionality.PLANE ? MOST_STEPS_IN_A_PLANE : MOST_STEPS_IN_A_VOLUME;
    }

    private static double offset(int step, int steps) {
        return (step + 0.5) / steps - 0.5;
    }

    /** A length that is NaN, as behind a horizon, gets one step. */
    static int steps(double length, int most) {
        return Math.min(Math.max((int) Math.ceil(length - 1e-6), 1), most);
    }

    private static double distance(Point a, Point b) {
        return new Point(a.x() - b.x(), a.y() - b.y(), a.z() - b.z()).length();
    }
}
