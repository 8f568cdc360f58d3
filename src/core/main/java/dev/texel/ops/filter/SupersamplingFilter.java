package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.kernel.Kernel;
import dev.texel.ops.chunk.Dimensionality;

/**
 * The mean of the footprint of a result's pixel, for warps that turn or tilt it. The pixel is cut into a grid whose
 * cells are no larger than the source's pixels, and the linear filter is taken at the centre of each.
 */
public record SupersamplingFilter(SeparableFilter<?> linear, Mapping mapping) {
    /** This bounds the work near a horizon, where a pixel covers ever more. */
    private static final int MOST_STEPS_IN_A_PLANE = 64;

    private static final int MOST_STEPS_IN_A_VOLUME = 32;

    /** Takes any place in the result to the source. */
    public interface Mapping extends Kernel {
        Point at(double x, double y, double z);
    }

    public Double4 at(double x, double y, double z) {
        boolean plane = linear.input().dimensionality() == Dimensionality.PLANE;
        int most = plane ? MOST_STEPS_IN_A_PLANE : MOST_STEPS_IN_A_VOLUME;
        double width = distance(mapping.at(x - 0.5, y, z), mapping.at(x + 0.5, y, z));
        double height = distance(mapping.at(x, y - 0.5, z), mapping.at(x, y + 0.5, z));
        double depth = plane ? 0 : distance(mapping.at(x, y, z - 0.5), mapping.at(x, y, z + 0.5));
        // Far into a constant border all samples are alike, and most of a result may lie there.
        int limit = linear.input().isFillAround(mapping.at(x, y, z), width + height + depth + 1) ? 1 : most;
        int columns = steps(width, limit);
        int rows = steps(height, limit);
        int slices = plane ? 1 : steps(depth, limit);
        Double4 sum = Precision.emptySum();
        for (int k = 0; k < slices; k++) {
            for (int j = 0; j < rows; j++) {
                for (int i = 0; i < columns; i++) {
                    Point point = mapping.at(x + offset(i, columns), y + offset(j, rows), z + offset(k, slices));
                    sum = sum.plus(linear.premultiplied(point));
                }
            }
        }
        return linear.alphaChannel().mean(sum, columns * rows * slices);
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
