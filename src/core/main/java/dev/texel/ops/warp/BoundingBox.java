package dev.texel.ops.warp;

import dev.texel.data.Region;
import dev.texel.ops.Axis;
import dev.texel.ops.chunk.Span;
import dev.texel.ops.filter.Point;
import java.util.DoubleSummaryStatistics;

/** The smallest box around some points, which grows as they are added. */
final class BoundingBox {
    private final DoubleSummaryStatistics x = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics y = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics z = new DoubleSummaryStatistics();

    void add(Point point) {
        x.accept(point.x());
        y.accept(point.y());
        z.accept(point.z());
    }

    void addAll(BoundingBox other) {
        x.combine(other.x);
        y.combine(other.y);
        z.combine(other.z);
    }

    boolean isEmpty() {
        return x.getCount() == 0;
    }

    double min(Axis axis) {
        return along(axis).getMin();
    }

    double max(Axis axis) {
        return along(axis).getMax();
    }

    /** Returns the pixels of a region that this box touches, or else the nearest. */
    Region clampedTo(Region region) {
        Region part = region;
        for (Axis axis : Axis.values()) {
            Span all = Span.of(region, axis);
            int first = Math.clamp((long) Math.floor(min(axis)), all.start(), all.last());
            int last = Math.clamp((long) Math.ceil(max(axis)), first, all.last());
            part = new Span(first, last - first + 1).in(part, axis);
        }
        return part;
    }

    private DoubleSummaryStatistics along(Axis axis) {
        return switch (axis) {
            case X -> x;
            case Y -> y;
            case Z -> z;
        };
    }
}
