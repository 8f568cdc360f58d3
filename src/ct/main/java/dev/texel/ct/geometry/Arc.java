package dev.texel.ct.geometry;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The part of a circle that some angles cover, in whatever order they come. All angles are in radians. */
public final class Arc {
    /** Angles that differ by less than this are one, as 0° and 360° are. */
    private static final double SAME = 1e-6;

    /** A gap up to this is taken for a few lost views. */
    private static final double BRIDGED = Math.toRadians(5);

    /** The arc ends at a gap that is this many times as wide as the others usually are. */
    private static final double WIDE = 2.5;

    /** It must also be this many times as wide as any of them, as the widest gap among random angles seldom is. */
    private static final double STANDS_OUT = 2;

    private final double period;
    private final double start;
    private final double length;
    private final double step;
    private final double hole;
    private final double[] offsets;
    private final int[] order;

    /** @param period the angle after which views repeat */
    public Arc(double[] angles, double period) {
        this.period = period;
        double[] sorted = Arrays.stream(angles).map(this::wrapped).sorted().toArray();
        int count = sorted.length;
        double[] gaps = IntStream.range(0, count)
                .mapToDouble(i -> i + 1 < count ? sorted[i + 1] - sorted[i] : sorted[0] + period - sorted[i])
                .toArray();
        int widest = IntStream.range(0, count)
                .boxed()
                .max(Comparator.comparingDouble(i -> gaps[i]))
                .orElseThrow();
        double[] others = IntStream.range(1, count)
                .mapToDouble(i -> gaps[(widest + i) % count])
                .filter(gap -> gap > SAME)
                .toArray();
        // Weighing gaps by their width keeps views that are nearly repeated from making the step seem small.
        step = others.length == 0
                ? period
                : Arrays.stream(others).map(gap -> gap * gap).sum() / (period - gaps[widest]);
        double usual = Math.max(BRIDGED, WIDE * step);
        double nextWidest = Arrays.stream(others).max().orElse(0);
        boolean closed = gaps[widest] <= Math.max(usual, STANDS_OUT * nextWidest);
        double widestWithin = closed ? gaps[widest] : nextWidest;
        hole = widestWithin > usual ? widestWithin : 0;
        start = sorted[(widest + 1) % count] - (closed ? gaps[widest] : others[0]) / 2;
        length = closed ? period : period - gaps[widest] + (others[0] + others[others.length - 1]) / 2;
        offsets = Arrays.stream(angles).map(angle -> wrapped(angle - start)).toArray();
        order = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(view -> offsets[view]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Returns the arc of a scan's views about the z axis. */
    public static Arc of(List<Pose> poses, double period) {
        return new Arc(
                poses.stream().mapToDouble(pose -> Heading.of(pose).angle()).toArray(), period);
    }

    /** Tells whether the views go all the way round. */
    public boolean isClosed() {
        return length == period;
    }

    /** Returns the arc's length. It reaches half a step beyond its first view and its last. */
    public double length() {
        return length;
    }

    /** Returns the usual angle between two views. */
    public double step() {
        return step;
    }

    /** Returns the widest gap within the arc, if it is more than a few lost views, and otherwise 0. */
    public double hole() {
        return hole;
    }

    /** Returns a view's angle from the start of the arc, which is counted from x towards y. */
    public double offset(int view) {
        return offsets[view];
    }

    /** Returns the views in the order of their offsets, in groups that have one angle. */
    public List<int[]> groups() {
        int[] firsts = IntStream.rangeClosed(0, order.length)
                .filter(i -> i == 0 || i == order.length || offsets[order[i]] - offsets[order[i - 1]] > SAME)
                .toArray();
        return IntStream.range(1, firsts.length)
                .mapToObj(i -> Arrays.copyOfRange(order, firsts[i - 1], firsts[i]))
                .toList();
    }

    /** Returns, for each view, the part of the arc that is nearer to it than to others. Repeats split theirs evenly. */
    public double[] shares() {
        List<int[]> groups = groups();
        double[] shares = new double[offsets.length];
        double from = 0;
        for (int i = 0; i < groups.size(); i++) {
            int[] group = groups.get(i);
            double to = i + 1 == groups.size() ? length : (offsets[group[0]] + offsets[groups.get(i + 1)[0]]) / 2;
            for (int view : group) {
                shares[view] = (to - from) / group.length;
            }
            from = to;
        }
        return shares;
    }

    private double wrapped(double angle) {
        return angle - period * Math.floor(angle / period);
    }
}
