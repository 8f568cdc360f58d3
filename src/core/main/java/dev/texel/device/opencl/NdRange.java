package dev.texel.device.opencl;

import dev.texel.compiler.ir.WorkGroup;

/** Cuts an index space into work-groups, and into pieces that one command can launch. It allocates nothing. */
final class NdRange {
    /** NVIDIA's driver computes a global id in 32 bits. */
    private static final long WIDEST_PIECE = 1 << 30;

    /** The most work-groups that GPUs allow along y and z. */
    private static final long MOST_GROUPS = 65_535;

    private static final long GPU_GROUP = 256;
    private static final long CPU_GROUP = 64;

    /** The work-items of one group along each axis, once {@link #divide} has been called. */
    final long[] group = new long[3];

    /** How many groups cover each axis. */
    final long[] groups = new long[3];

    /** The first index of the current piece. */
    final long[] origin = new long[3];

    /** The work-items of the current piece, in whole groups. */
    final long[] size = new long[3];

    /** The box of work-items that the pieces cover. */
    private final long[] from = new long[3];

    private final long[] to = new long[3];

    private final boolean gpu;
    private final long items;
    private final long[] longest;
    private final long rows;

    /**
     * Makes the grid of one kernel.
     *
     * @param mostItems how many work-items a group of that kernel may have
     * @param longest how many it may have along each axis
     * @param rows how many rows a GPU's group should have
     */
    NdRange(boolean gpu, long mostItems, long[] longest, long rows) {
        this.gpu = gpu;
        this.items = Long.highestOneBit(Math.min(mostItems, gpu ? GPU_GROUP : CPU_GROUP));
        this.longest = longest.clone();
        this.rows = rows;
    }

    /** Divides a space into the groups that its program chose. */
    void divide(long[] extents, WorkGroup chosen) {
        for (int axis = 0; axis < 3; axis++) {
            group[axis] = chosen.side(axis);
            groups[axis] = extents[axis] / group[axis];
        }
    }

    /** Chooses the groups for a space that is not empty. */
    void divide(long[] extents) {
        // A CPU's driver compiles the kernel again for each shape of group, so it gets just one.
        group[1] = gpu ? side(extents, 1, Math.min(rows, items)) : 1;
        group[0] = gpu ? side(extents, 0, items / group[1]) : Math.min(items, longest[0]);
        group[1] = gpu ? side(extents, 1, items / group[0]) : 1;
        group[2] = gpu ? side(extents, 2, items / (group[0] * group[1])) : 1;
        for (int axis = 0; axis < 3; axis++) {
            groups[axis] = Math.ceilDiv(extents[axis], group[axis]);
        }
    }

    private long side(long[] extents, int axis, long room) {
        long covering = Long.highestOneBit(2 * Math.min(extents[axis], room) - 1);
        return Math.min(covering, Long.highestOneBit(longest[axis]));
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
