package dev.texel.device.opencl;

import dev.texel.device.spi.LaunchShape;

/** How large a kernel's work-groups may be. */
final class GroupLimits {
    private final long items;
    private final long[] longest;

    /** Takes how many work-items a group may have in all, and along each axis. */
    GroupLimits(long items, long[] longest) {
        this.items = items;
        this.longest = longest.clone();
    }

    /** Returns a shape with its group cut down to these limits. Rows are kept whole for as long as they can be. */
    LaunchShape fit(LaunchShape shape) {
        int[] sides = new int[3];
        long room = items;
        for (int axis = 0; axis < 3; axis++) {
            sides[axis] = (int) Long.highestOneBit(Math.min(shape.block(axis), Math.min(room, longest[axis])));
            room /= sides[axis];
        }
        return shape.withBlock(sides[0], sides[1], sides[2]);
    }
}
