package dev.texel.ct.geometry;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The views that pair up. A view's twin sees the turned volume just as the view sees the volume itself, as opposite
 * views of a circular scan do, however the detector is shifted or tilted. So one fetch of two channels serves both.
 */
public final class Twins {
    /** In pixels. It is below what the texture unit resolves, and above what angles that were stored as floats err by. */
    private static final double TOLERANCE = 1.0 / 1024;

    /** Each run of pairs takes a pass over the sums, so scattered pairs are dropped unless their runs average this many. */
    private static final int SHORTEST_RUN = 16;

    private final GridTurn turn;
    private final int offset;
    private final BitSet leaders = new BitSet();

    /** Pairs views with those that are as far on as the first view's twin is. */
    private Twins(List<Pose> poses, List<Vec3> corners, GridTurn turn) {
        this.turn = turn;
        offset = IntStream.range(1, poses.size())
                .filter(view -> match(poses.getFirst(), poses.get(view), corners))
                .findFirst()
                .orElse(poses.size());
        for (int view = 0; view + offset < poses.size(); view++) {
            leaders.set(view, !follows(view) && match(poses.get(view), poses.get(view + offset), corners));
        }
        long runs = leaders.stream().filter(view -> !leaders.get(view + 1)).count();
        if (runs > 2 && leaders.cardinality() < SHORTEST_RUN * runs) {
            leaders.clear();
        }
    }

    /** Finds the turn that pairs the most views, whose poses are in voxels. */
    public static Twins of(List<Pose> poses, VoxelGrid grid) {
        List<Vec3> corners = grid.reach();
        return GridTurn.of(grid.size()).stream()
                .map(turn -> new Twins(poses, corners, turn))
                .max(Comparator.comparingInt(twins -> twins.leaders.cardinality()))
                .orElseThrow();
    }

    public GridTurn turn() {
        return turn;
    }

    /** Returns how many views later a twin comes. */
    public int offset() {
        return offset;
    }

    /** Tells whether a view is the first of a pair. */
    public boolean leads(int view) {
        return leaders.get(view);
    }

    /** Tells whether a view is the second of a pair. */
    public boolean follows(int view) {
        return view >= offset && leaders.get(view - offset);
    }

    private boolean match(Pose view, Pose twin, List<Vec3> corners) {
        return corners.stream()
                .allMatch(corner -> view.shadow(corner)
                                .minus(twin.shadow(turn.apply(corner)))
                                .length()
                        < TOLERANCE);
    }
}
