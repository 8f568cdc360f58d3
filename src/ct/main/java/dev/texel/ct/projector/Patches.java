package dev.texel.ct.projector;

import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import java.util.stream.IntStream;

/**
 * Runs a kernel in work-groups that each cover a patch of a slice, in Z-order. The texture unit serves four threads at a
 * time, and they touch the fewest texels if they lie in a square. Work-groups are never tuned, so every run is as fast.
 *
 * @param heightBits a patch is 2 to this power high
 */
record Patches(int width, int height, int heightBits) {
    private static final int ITEMS = 128;
    private static final int SQUARE_BITS = 3;

    /** How many more items than the fewest a squarer patch may start. */
    private static final double WASTE = 1.2;

    /** Covers a slice with patches of two squares, or with flatter ones if it has few rows. */
    static Patches of(int width, int height) {
        long fewest = IntStream.rangeClosed(0, SQUARE_BITS)
                .mapToLong(bits -> new Patches(width, height, bits).count())
                .min()
                .orElseThrow();
        return IntStream.iterate(SQUARE_BITS, bits -> bits - 1)
                .mapToObj(bits -> new Patches(width, height, bits))
                .filter(patches -> patches.count() <= WASTE * fewest)
                .findFirst()
                .orElseThrow();
    }

    /** Starts the groups a slice at a time. */
    Task bySlices(int depth, Kernel.Each3D kernel) {
        return launch(down(), depth, item -> run(item, item.y(), item.z(), kernel));
    }

    /** Starts the groups a band of rows at a time, through all slices. */
    Task byBands(int depth, Kernel.Each3D kernel) {
        return launch(depth, down(), item -> run(item, item.z(), item.y(), kernel));
    }

    private Task launch(int second, int third, WorkItem.Each kernel) {
        return WorkItem.forEach(Size.of(across() * ITEMS, second, third), Size.of(ITEMS, 1, 1), kernel);
    }

    private void run(WorkItem item, int band, int z, Kernel.Each3D kernel) {
        int square = item.localX() >> (2 * heightBits);
        int within = item.localX() - (square << (2 * heightBits));
        // Neither is ever negative. Saying so spares the kernel its range checks.
        int x = Math.max(item.groupX() * (ITEMS >> heightBits) + (square << heightBits) + evenBits(within), 0);
        int y = Math.max((band << heightBits) + evenBits(within >> 1), 0);
        if (x < width && y < height) {
            kernel.run(x, y, z);
        }
    }

    private int across() {
        return Math.ceilDiv(width, ITEMS >> heightBits);
    }

    private int down() {
        return Math.ceilDiv(height, 1 << heightBits);
    }

    private long count() {
        return (long) across() * down();
    }

    private static int evenBits(int bits) {
        return (bits & 1) | ((bits >> 1) & 2) | ((bits >> 2) & 4);
    }
}
