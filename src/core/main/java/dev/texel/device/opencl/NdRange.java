package dev.texel.device.opencl;

import dev.texel.device.spi.LaunchShape;
import java.util.Arrays;

/** Cuts an index space into work-groups, and into pieces that one command can launch. It allocates nothing. */
final class NdRange {
    /** NVIDIA's driver computes a global id in 32 bits. */
    private static final long WIDEST_PIECE = 1 << 30;

    /** The most work-groups that GPUs allow along y and z. */
    private static final long MOST_GROUPS = 65_535;

    /** The work-items of one group along each axis. */
    final long[] group = new long[3];

    /** How many groups cover each axis, once {@link #divide} has been called. */
    final long[] groups = new long[3];

    /** The first work-item of the current piece. */
    final long[] origin = new long[3];

    /** The work-items of the current piece, in whole groups. */
    final long[] size = new long[3];

    /** The box of work-items that the pieces cover. */
    private final long[] from = new long[3];

    private final long[] to = new long[3];

    private final LaunchShape shape;

    NdRange(LaunchShape shape) {
        this.shape = shape;
        Arrays.setAll(group, shape::block);
    }

    /** Counts the groups that cover a space. */
    void divide(long[] extents) {
        for (int axis = 0; axis < 3; axis++) {
            groups[axis] = shape.blocks(axis, extents[axis]);
        }
    }

    /** Moves to the first piece of a box of groups. */
    void start(long[] first, long[] count) {
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = first[axis] * group[axis];
            to[axis] = from[axis] + count[axis] * group[axis];
            moveTo(axis, from[axis]);
        }
    }

    /** Moves to the next piece, if there is one. */
    boolean advance() {
        for (int axis = 0; axis < 3; axis++) {
            boolean more = origin[axis] + size[axis] < to[axis];
            moveTo(axis, more ? origin[axis] + size[axis] : from[axis]);
            if (more) {
                return true;
            }
        }
        return false;
    }

    private void moveTo(int axis, long start) {
        origin[axis] = start;
        size[axis] = Math.min(to[axis] - start, (axis == 0 ? WIDEST_PIECE / group[0] : MOST_GROUPS) * group[axis]);
    }
}
