package dev.texel.ct.geometry;

import dev.texel.ct.Scan.Beam;

/**
 * A view as seen from above the z axis.
 *
 * @param ahead the level direction, of length 1, of the ray that meets the axis
 */
public record Heading(Pose pose, Vec3 ahead) {
    public static Heading of(Pose pose) {
        Vec3 ray = pose.beam() == Beam.PARALLEL ? pose.source() : pose.source().times(-1);
        return new Heading(pose, new Vec3(ray.x(), ray.y(), 0).unit());
    }

    /** Returns the view's angle, in radians. */
    public double angle() {
        return StrictMath.atan2(-ahead.x(), ahead.y());
    }

    /** Returns the level direction in which the columns of a circular scan count. */
    public Vec3 aside() {
        return new Vec3(ahead.y(), -ahead.x(), 0);
    }

    /** Returns the distance from the source to the axis. */
    public double radius() {
        return -pose.source().dot(ahead);
    }

    /** Returns the signed distance at which a pixel's ray passes the axis. */
    public double miss(double u, double v) {
        if (pose.beam() == Beam.PARALLEL) {
            return pose.pixel(u, v).dot(aside());
        }
        Vec3 ray = pose.direction(u, v);
        return radius() * ray.dot(aside()) / Math.sqrt(ray.x() * ray.x() + ray.y() * ray.y());
    }
}
