package dev.texel.ct.geometry;

import java.util.List;

/**
 * How far to each side of the z axis the rays of all views reach. Both are the {@linkplain Heading#miss distances} of the
 * outermost pixels' centres.
 *
 * @param near on the side where the detector is shorter; it is negative if no ray meets the axis
 * @param far on the other
 * @param side the sign of the distances there
 */
public record FieldOfView(double near, double far, int side) {
    public static FieldOfView of(List<Pose> poses, int columns, int rows) {
        double left = Double.POSITIVE_INFINITY;
        double right = Double.POSITIVE_INFINITY;
        for (Pose pose : poses) {
            Heading heading = Heading.of(pose);
            boolean upright = Math.abs(pose.across().unit().z())
                    <= Math.abs(pose.down().unit().z());
            double u = upright ? (columns - 1) / 2.0 : 0;
            double v = upright ? 0 : (rows - 1) / 2.0;
            left = Math.min(left, -Math.min(heading.miss(u, v), heading.miss(-u, -v)));
            right = Math.min(right, Math.max(heading.miss(u, v), heading.miss(-u, -v)));
        }
        return new FieldOfView(Math.min(left, right), Math.max(left, right), right >= left ? 1 : -1);
    }
}
