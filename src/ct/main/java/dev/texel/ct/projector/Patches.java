package dev.texel.ct.projector;

import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;

/**
 * Runs a kernel in work-groups of 16 × 16 indices, in Z-order. The texture unit serves four threads at a time, and is
 * fastest if they lie in a square. Work-groups are also never tuned, so the first run is as fast as any.
 */
final class Patches {
    private static final int SIDE = 16;

    private Patches() {}

    /** Starts the groups a slice at a time. */
    static Task bySlices(int width, int height, int depth, Kernel.Each3D kernel) {
        Size groups = Size.of(Math.ceilDiv(width, SIDE), Math.ceilDiv(height, SIDE), depth);
        return launch(groups, item -> run(item, item.y(), item.z(), width, height, kernel));
    }

    /** Starts the groups a band of rows at a time, through all slices. */
    static Task byBands(int width, int height, int depth, Kernel.Each3D kernel) {
        Size groups = Size.of(Math.ceilDiv(width, SIDE), depth, Math.ceilDiv(height, SIDE));
        return launch(groups, item -> run(item, item.z(), item.y(), width, height, kernel));
    }

    private static Task launch(Size groups, WorkItem.Each kernel) {
        Size items = Size.of(groups.width() * SIDE * SIDE, groups.height(), groups.depth());
        return WorkItem.forEach(items, Size.of(SIDE * SIDE, 1, 1), kernel);
    }

    private static void run(WorkItem item, int band, int z, int width, int height, Kernel.Each3D kernel) {
        int x = SIDE * item.groupX() + evenBits(item.localX());
        int y = SIDE * band + evenBits(item.localX() >> 1);
        if (x < width && y < height) {
            kernel.run(x, y, z);
        }
    }

    private static int evenBits(int bits) {
        return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4) | (bits >> 3 & 8);
    }
}
