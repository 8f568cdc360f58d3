package dev.texel.ops.warp;

import dev.texel.ops.Axis;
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

    private DoubleSummaryStatistics along(Axis axis) {
        return switch (axis) {
            case X -> x;
            case Y -> y;
            case Z -> z;
        };
    }
}
