package dev.texel.ops.chunk;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import java.util.List;

/**
 * A run of pixels along one axis. It may pass the end of its image, and then continues from the beginning, as the wrap
 * border needs.
 */
public record Span(int start, int length) {
    /** Returns the run that a region of an image covers along one axis. */
    public static Span of(Region region, Axis axis) {
        return switch (axis) {
            case X -> new Span(region.x(), region.width());
            case Y -> new Span(region.y(), region.height());
            case Z -> new Span(region.z(), region.depth());
        };
    }

    /** Returns the length of a whole image along one axis. */
    public static int lengthOf(Size size, Axis axis) {
        return switch (axis) {
            case X -> size.width();
            case Y -> size.height();
            case Z -> size.depth();
        };
    }

    /** Returns an axis's place among three coordinates. */
    public static int indexOf(Axis axis) {
        return switch (axis) {
            case X -> 0;
            case Y -> 1;
            case Z -> 2;
        };
    }

    /** Returns the region that has these runs as its sides. */
    public static Region region(Span x, Span y, Span z) {
        return new Region(x.start, y.start, z.start, x.length, y.length, z.length);
    }

    /** Returns a region that counts from the corner of another, in the coordinates that the other has. */
    public static Region shifted(Region part, Region corner) {
        return new Region(
                corner.x() + part.x(),
                corner.y() + part.y(),
                corner.z() + part.z(),
                part.width(),
                part.height(),
                part.depth());
    }

    /** Returns a region with this run as one of its sides. */
    public Region in(Region region, Axis axis) {
        return region(
                axis == Axis.X ? this : of(region, Axis.X),
                axis == Axis.Y ? this : of(region, Axis.Y),
                axis == Axis.Z ? this : of(region, Axis.Z));
    }

    public int last() {
        return start + length - 1;
    }

    /** Returns the one or two runs that make up this one, in an image of this length. */
    public List<Span> unwrapped(int imageLength) {
        int before = imageLength - start;
        return length <= before ? List.of(this) : List.of(new Span(start, before), new Span(0, length - before));
    }

    /** Returns where one of the {@link #unwrapped} runs begins within this one. */
    public int offsetOf(Span run) {
        return run.start == start ? 0 : length - run.length;
    }
}
