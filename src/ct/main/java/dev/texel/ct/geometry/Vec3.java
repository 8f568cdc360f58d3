package dev.texel.ct.geometry;

/** A point or a direction. */
public record Vec3(double x, double y, double z) {
    public static final Vec3 ZERO = new Vec3(0, 0, 0);

    public static Vec3 at(double[] numbers, int first) {
        return new Vec3(numbers[first], numbers[first + 1], numbers[first + 2]);
    }

    public Vec3 plus(Vec3 other) {
        return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    public Vec3 minus(Vec3 other) {
        return new Vec3(x - other.x, y - other.y, z - other.z);
    }

    public Vec3 times(double factor) {
        return new Vec3(x * factor, y * factor, z * factor);
    }

    public double dot(Vec3 other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public Vec3 cross(Vec3 other) {
        return new Vec3(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    public Vec3 unit() {
        return times(1 / length());
    }

    /** Returns this turned about an axis, anticlockwise as seen from its tip. */
    public Vec3 turned(Vec3 axis, double degrees) {
        Vec3 along = axis.unit().times(dot(axis.unit()));
        double radians = Math.toRadians(degrees);
        return along.plus(minus(along).times(StrictMath.cos(radians)))
                .plus(axis.unit().cross(this).times(StrictMath.sin(radians)));
    }

    public double[] toArray() {
        return new double[] {x, y, z};
    }
}
