package dev.texel.kernel;

import dev.texel.data.Size;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.launch.Body;
import dev.texel.kernel.launch.GroupIntrinsics;
import dev.texel.kernel.launch.Launch;
import dev.texel.kernel.launch.Space;
import java.util.List;

/**
 * One index of a task whose indices run in work-groups. The items of a group share local arrays, and wait for each
 * other at barriers. Groups run in any order, and share nothing but what any two indices may.
 *
 * <p>A group has at most 1,024 items, of which at most 64 lie along z, and 47 KB of local arrays. These start as zeros,
 * and have a constant length. Every item asks for the same arrays in the same order, and gets the group's.
 *
 * <p>Between two barriers, items may share an element only if all just read it, or all just add to it atomically.
 *
 * {@snippet :
 * Floats in = Floats.allocate(1024);
 * Floats out = Floats.allocate(1024);
 * Task reverseEachGroup = WorkItem.forEach(1024, 256, item -> {
 *     float[] tile = item.localFloats(256);
 *     tile[item.localX()] = in.get(item.x());
 *     item.barrier();
 *     out.set(item.x(), tile[255 - item.localX()]);
 * });
 * }
 */
public final class WorkItem {
    private final Space.Groups space;
    private final int x;
    private final int y;
    private final int z;
    private final int localX;
    private final int localY;
    private final int localZ;

    /** Acts as one item of a work-group. */
    @FunctionalInterface
    public interface Each extends Kernel {
        /** Runs the kernel at one index. */
        void run(WorkItem item);
    }

    // Every kernel reads the group's whole shape here, so each shape is compiled for itself.
    private WorkItem(Space.Groups space, int x, int y, int z) {
        this.space = space;
        this.x = x;
        this.y = y;
        this.z = z;
        this.localX = within(x, space.groupWidth());
        this.localY = within(y, space.groupHeight());
        this.localZ = within(z, space.groupDepth());
    }

    /** No index is negative. The mask shows the compiler that, and so lets it prove local arrays' indices in range. */
    private static int within(int index, int side) {
        return (index & Integer.MAX_VALUE) % side;
    }

    /**
     * Runs a kernel at the indices 0 to {@code count - 1}, in groups of {@code groupSize}.
     *
     * @throws IllegalArgumentException if the group is too large, or the indices are not a whole number of groups
     */
    public static Task forEach(int count, int groupSize, Each kernel) {
        return task(new Space.Groups(count, 1, 1, groupSize, 1, 1), kernel);
    }

    /** Runs a kernel at every index of a plane, which must be a whole number of groups along each axis. */
    public static Task forEach(int width, int height, int groupWidth, int groupHeight, Each kernel) {
        return task(new Space.Groups(width, height, 1, groupWidth, groupHeight, 1), kernel);
    }

    /** Runs a kernel at every index of a volume, which must be a whole number of groups along each axis. */
    public static Task forEach(Size grid, Size group, Each kernel) {
        return task(
                new Space.Groups(
                        grid.width(), grid.height(), grid.depth(), group.width(), group.height(), group.depth()),
                kernel);
    }

    private static Task task(Space.Groups space, Each kernel) {
        Body body = (x, y, z) -> kernel.run(new WorkItem(space, (int) x, y, z));
        return new Task("forEach", List.of(new Launch(body, space, kernel.getClass(), null)));
    }

    /** Returns the index along x in the whole task. */
    public int x() {
        return x;
    }

    /** Returns the index along y in the whole task. */
    public int y() {
        return y;
    }

    /** Returns the index along z in the whole task. */
    public int z() {
        return z;
    }

    /** Returns the index along x within the group. */
    public int localX() {
        return localX;
    }

    /** Returns the index along y within the group. */
    public int localY() {
        return localY;
    }

    /** Returns the index along z within the group. */
    public int localZ() {
        return localZ;
    }

    /** Returns the item's place in its group, in row-major order. */
    public int localIndex() {
        return (localZ * groupHeight() + localY) * groupWidth() + localX;
    }

    /** Returns the group's index along x. */
    public int groupX() {
        return x / groupWidth();
    }

    /** Returns the group's index along y. */
    public int groupY() {
        return y / groupHeight();
    }

    /** Returns the group's index along z. */
    public int groupZ() {
        return z / groupDepth();
    }

    /** Returns the task's number of indices along x. */
    public int width() {
        return space.width();
    }

    /** Returns the task's number of indices along y. */
    public int height() {
        return space.height();
    }

    /** Returns the task's number of indices along z. */
    public int depth() {
        return space.depth();
    }

    /** Returns the group's number of items along x, which is a constant. */
    public int groupWidth() {
        return space.groupWidth();
    }

    /** Returns the group's number of items along y, which is a constant. */
    public int groupHeight() {
        return space.groupHeight();
    }

    /** Returns the group's number of items along z, which is a constant. */
    public int groupDepth() {
        return space.groupDepth();
    }

    /**
     * Waits until every item of the group has reached this same call. What they wrote before it, in local arrays,
     * images and buffers, all of them can read after it.
     */
    public void barrier() {
        GroupIntrinsics.barrier();
    }

    /** Returns the group's next local array, of ints. */
    public int[] localInts(int length) {
        return GroupIntrinsics.allocateInts(length);
    }

    /** Returns the group's next local array, of longs. */
    public long[] localLongs(int length) {
        return GroupIntrinsics.allocateLongs(length);
    }

    /** Returns the group's next local array, of floats. */
    public float[] localFloats(int length) {
        return GroupIntrinsics.allocateFloats(length);
    }

    /** Returns the group's next local array, of doubles. */
    public double[] localDoubles(int length) {
        return GroupIntrinsics.allocateDoubles(length);
    }

    /** Returns the group's next local array, of shorts. */
    public short[] localShorts(int length) {
        return GroupIntrinsics.allocateShorts(length);
    }

    /** Returns the group's next local array, of bytes. */
    public byte[] localBytes(int length) {
        return GroupIntrinsics.allocateBytes(length);
    }

    /** Adds to an element of a local array, as many items may do at once. */
    public void atomicAdd(int[] local, int index, int value) {
        GroupIntrinsics.addInt(local, Memory.checkIndex(index, local.length), value);
    }

    /** Adds to an element of a local array, as many items may do at once. */
    public void atomicAdd(long[] local, int index, long value) {
        GroupIntrinsics.addLong(local, Memory.checkIndex(index, local.length), value);
    }
}
