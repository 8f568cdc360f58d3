package dev.texel.ct.geometry;

import dev.texel.ct.Scan.Beam;

/**
 * The source and the detector of one view. A place (u, v) on the detector counts pixels from its middle.
 *
 * @param source for a parallel beam, the direction of its rays
 * @param middle of the detector
 * @param across from one column to the next
 * @param down from one row to the next
 */
public record Pose(Beam beam, Vec3 source, Vec3 middle, Vec3 across, Vec3 down) {
    public Vec3 pixel(double u, double v) {
        return middle.plus(across.times(u)).plus(down.times(v));
    }

    /** Returns the direction of a pixel's ray. Unless the beam is parallel, it reaches from the source to the pixel. */
    public Vec3 direction(double u, double v) {
        return switch (beam) {
            case PARALLEL -> source;
            case FAN -> pixel(u, 0).minus(source);
            case CONE -> pixel(u, v).minus(source);
        };
    }

    public Basis basis() {
        return new Basis(across, down, direction(0, 0));
    }

    /**
     * Returns three numbers that are linear in a point, and give its {@link #shadow}. The last is its depth, which is 0
     * at the source and 1 on the detector, or 1 everywhere in a parallel beam.
     */
    public Vec3 homogeneous(Vec3 point) {
        Vec3 resolved = basis().resolve(point.minus(beam == Beam.PARALLEL ? middle : source));
        return beam == Beam.PARALLEL ? new Vec3(resolved.x(), resolved.y(), 1) : resolved;
    }

    /** Returns the place (u, v) on which a point falls, and its depth. */
    public Vec3 shadow(Vec3 point) {
        Vec3 h = homogeneous(point);
        return new Vec3(h.x() / h.z(), beam == Beam.CONE ? h.y() / h.z() : h.y(), h.z());
    }

    /** Returns the point of a pixel's ray that is as far from the detector's plane as another point is. */
    public Vec3 abreast(double u, double v, Vec3 point) {
        return pixel(u, v)
                .plus(direction(u, v).times(basis().resolve(point.minus(middle)).z()));
    }

    public Pose withDetector(Vec3 newMiddle, Vec3 newAcross, Vec3 newDown) {
        return new Pose(beam, source, newMiddle, newAcross, newDown);
    }
}
