package dev.texel.ct.geometry;

import dev.texel.data.Region;
import dev.texel.data.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The points between two corners, which count pixels from the middle of an image. */
public record Box(Vec3 low, Vec3 high) {
    public static final Box EMPTY = new Box(
            new Vec3(1, 1, 1).times(Double.POSITIVE_INFINITY), new Vec3(1, 1, 1).times(Double.NEGATIVE_INFINITY));

    /** Covers the rounding of a kernel's floats. */
    private static final double SLACK = 0.25;

    /** Returns the box of the centres of a region's pixels. */
    public static Box of(Region part, Size whole) {
        Vec3 low = new Vec3(part.x(), part.y(), part.z()).minus(middle(whole));
        return new Box(low, low.plus(new Vec3(part.width() - 1, part.height() - 1, part.depth() - 1)));
    }

    public Box including(Vec3 point) {
        return new Box(
                new Vec3(Math.min(low.x(), point.x()), Math.min(low.y(), point.y()), Math.min(low.z(), point.z())),
                new Vec3(Math.max(high.x(), point.x()), Math.max(high.y(), point.y()), Math.max(high.z(), point.z())));
    }

    public List<Vec3> corners() {
        List<Vec3> corners = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            corners.add(
                    new Vec3((i % 2 == 0 ? low : high).x(), (i % 4 < 2 ? low : high).y(), (i < 4 ? low : high).z()));
        }
        return corners;
    }

    /** Returns the pixels of an image that a linear filter may read at these points, if there are any. */
    public Optional<Region> pixelsIn(Size whole) {
        Vec3 from = low.plus(middle(whole));
        Vec3 to = high.plus(middle(whole));
        int x = first(from.x(), whole.width());
        int y = first(from.y(), whole.height());
        int z = first(from.z(), whole.depth());
        int width = end(to.x(), whole.width()) - x;
        int height = end(to.y(), whole.height()) - y;
        int depth = end(to.z(), whole.depth()) - z;
        return width > 0 && height > 0 && depth > 0
                ? Optional.of(new Region(x, y, z, width, height, depth))
                : Optional.empty();
    }

    static Vec3 middle(Size size) {
        return new Vec3(size.width() - 1, size.height() - 1, size.depth() - 1).times(0.5);
    }

    private static int first(double place, int length) {
        return (int) Math.clamp(Math.floor(place - SLACK), 0, length);
    }

    private static int end(double place, int length) {
        return (int) Math.clamp(Math.floor(place + SLACK) + 2, 0, length);
    }
}
