package dev.texel.ct.geometry;

/** Three directions that do not lie in one plane. */
public record Basis(Vec3 a, Vec3 b, Vec3 c) {
    public static final Basis UNIT = new Basis(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1));

    /** Returns the sum of the directions, each times its coordinate. */
    public Vec3 combine(Vec3 coordinates) {
        return a.times(coordinates.x()).plus(b.times(coordinates.y())).plus(c.times(coordinates.z()));
    }

    /** Returns the coordinates that {@link #combine} makes this vector from. */
    public Vec3 resolve(Vec3 vector) {
        return new Vec3(vector.dot(b.cross(c)), vector.dot(c.cross(a)), vector.dot(a.cross(b))).times(1 / volume());
    }

    /** Returns the volume of the box that they span, which is negative if they are left-handed. */
    public double volume() {
        return a.cross(b).dot(c);
    }
}
