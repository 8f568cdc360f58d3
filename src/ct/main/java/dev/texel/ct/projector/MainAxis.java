package dev.texel.ct.projector;

import dev.texel.ct.geometry.Vec3;
import dev.texel.data.Float4;
import dev.texel.data.Int4;
import dev.texel.data.Region;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The axis of the volume along which a ray advances most, and across which the volume is cut into layers for it. It is
 * a number, not an enum, so that one compiled kernel serves all three.
 *
 * @param index 0 for x, 1 for y and 2 for z
 */
record MainAxis(int index) {
    static final List<MainAxis> ALL = List.of(new MainAxis(0), new MainAxis(1), new MainAxis(2));

    /** Tells whether this is a direction's main axis. Of equals, the first is. */
    boolean isOf(Float4 direction) {
        float x = Math.abs(direction.x());
        float y = Math.abs(direction.y());
        float z = Math.abs(direction.z());
        return index == (x >= y && x >= z ? 0 : y >= z ? 1 : 2);
    }

    /** Tells whether it may be the main axis of a direction between these, even after rounding. */
    boolean mayBeOfAnyBetween(List<Vec3> directions) {
        return IntStream.range(0, 6)
                .noneMatch(side -> directions.stream()
                        .map(Vec3::toArray)
                        .allMatch(along -> (side < 3 ? 1 : -1) * along[side % 3] > 1.001 * Math.abs(along[index])));
    }

    /** Returns a vector as a layer's column and row, and the layer. */
    Float4 toLayers(Float4 v) {
        return new Float4(
                index == 0 ? v.y() : v.x(),
                index == 2 ? v.y() : v.z(),
                index == 0 ? v.x() : index == 1 ? v.y() : v.z(),
                0);
    }

    Region toLayers(Region r) {
        return switch (index) {
            case 0 -> new Region(r.y(), r.z(), r.x(), r.height(), r.depth(), r.width());
            case 1 -> new Region(r.x(), r.z(), r.y(), r.width(), r.depth(), r.height());
            default -> r;
        };
    }

    Int4 toVolume(int column, int row, int layer) {
        return new Int4(
                index == 0 ? layer : column,
                index == 0 ? column : index == 1 ? layer : row,
                index == 2 ? layer : row,
                0);
    }

    Region toVolume(Region r) {
        Int4 corner = toVolume(r.x(), r.y(), r.z());
        Int4 size = toVolume(r.width(), r.height(), r.depth());
        return new Region(corner.x(), corner.y(), corner.z(), size.x(), size.y(), size.z());
    }
}
