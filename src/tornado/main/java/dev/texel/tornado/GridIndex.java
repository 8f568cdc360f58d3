package dev.texel.tornado;

import dev.texel.compiler.library.Replaces;
import dev.texel.compiler.library.Substitutions;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.memory.OnHost;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import java.io.Serial;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/** A compiled kernel's {@link KernelContext} at one index. Its static methods stand in for that class's members. */
final class GridIndex extends KernelContext {
    // These are counted from the grid's offset.
    private final int x;
    private final int y;
    private final int z;
    private final WorkSize size;
    private final @Nullable WorkItem item;

    /** Ends the compilation of a kernel that turns out to have barriers or local arrays. */
    static final class NeedsGroups extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        private NeedsGroups() {
            super("it needs work-groups");
        }
    }

    private GridIndex(int x, int y, int z, WorkSize size, @Nullable WorkItem item) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.size = size;
        this.item = item;
    }

    static void register() {
        Substitutions.register(GridIndex.class);
        for (Method method : KernelContext.class.getDeclaredMethods()) {
            String why = method.getName().equals("atomicAdd")
                    ? "a sum of floats or doubles depends on its order, so add integers, or"
                    : "a texture task has no SIMD-group, matrix or half-float methods, so";
            Substitutions.forbid(KernelContext.class, method.getName(), why + " keep that step in an ordinary task");
        }
    }

    /** Returns the task that makes a call at each index, in the launch shape that the device finds best. */
    static Task inAnyShape(WorkSize size, KernelCall call) {
        int width = size.x().global();
        int height = size.y().global();
        return switch (size.dimensions()) {
            case 1 -> Task.forEach(width, x -> call.run(new GridIndex(x, 0, 0, size, null)));
            case 2 -> Task.forEach(width, height, (x, y) -> call.run(new GridIndex(x, y, 0, size, null)));
            default ->
                Task.forEach(
                        width, height, size.z().global(), (x, y, z) -> call.run(new GridIndex(x, y, z, size, null)));
        };
    }

    /** Returns the task that makes a call at each index, in work-groups of the grid's local size. */
    static Task inGroups(WorkSize size, KernelCall call) {
        return size.inGroups(item -> call.run(new GridIndex(item.x(), item.y(), item.z(), size, item)));
    }

    private static GridIndex of(KernelContext context) {
        return (GridIndex) context;
    }

    private static WorkItem item(KernelContext context) {
        WorkItem item = of(context).item;
        return item != null ? item : missingItem();
    }

    @OnHost
    private static WorkItem missingItem() {
        throw new NeedsGroups();
    }

    private int shifted(int index, WorkSize.Axis axis) {
        return size.hasOffset() ? index + axis.offset() : index;
    }

    @Replaces(KernelContext.class)
    static Integer globalIdx(KernelContext context) {
        GridIndex at = of(context);
        return at.shifted(at.x, at.size.x());
    }

    @Replaces(KernelContext.class)
    static Integer globalIdy(KernelContext context) {
        GridIndex at = of(context);
        return at.shifted(at.y, at.size.y());
    }

    @Replaces(KernelContext.class)
    static Integer globalIdz(KernelContext context) {
        GridIndex at = of(context);
        return at.shifted(at.z, at.size.z());
    }

    @Replaces(KernelContext.class)
    static Integer globalGroupSizeX(KernelContext context) {
        return of(context).size.x().global();
    }

    @Replaces(KernelContext.class)
    static Integer globalGroupSizeY(KernelContext context) {
        return of(context).size.y().global();
    }

    @Replaces(KernelContext.class)
    static Integer globalGroupSizeZ(KernelContext context) {
        return of(context).size.z().global();
    }

    @Replaces(KernelContext.class)
    static Integer localGroupSizeX(KernelContext context) {
        GridIndex at = of(context);
        return at.item != null ? at.item.groupWidth() : at.size.x().groupSize();
    }

    @Replaces(KernelContext.class)
    static Integer localGroupSizeY(KernelContext context) {
        GridIndex at = of(context);
        return at.item != null ? at.item.groupHeight() : at.size.y().groupSize();
    }

    @Replaces(KernelContext.class)
    static Integer localGroupSizeZ(KernelContext context) {
        GridIndex at = of(context);
        return at.item != null ? at.item.groupDepth() : at.size.z().groupSize();
    }

    // The masks change nothing, but show the compiler that a local index is within a local array.

    @Replaces(KernelContext.class)
    static Integer localIdx(KernelContext context) {
        return (of(context).x & Integer.MAX_VALUE) % localGroupSizeX(context);
    }

    @Replaces(KernelContext.class)
    static Integer localIdy(KernelContext context) {
        return (of(context).y & Integer.MAX_VALUE) % localGroupSizeY(context);
    }

    @Replaces(KernelContext.class)
    static Integer localIdz(KernelContext context) {
        return (of(context).z & Integer.MAX_VALUE) % localGroupSizeZ(context);
    }

    @Replaces(KernelContext.class)
    static Integer groupIdx(KernelContext context) {
        return of(context).x / localGroupSizeX(context);
    }

    @Replaces(KernelContext.class)
    static Integer groupIdy(KernelContext context) {
        return of(context).y / localGroupSizeY(context);
    }

    @Replaces(KernelContext.class)
    static Integer groupIdz(KernelContext context) {
        return of(context).z / localGroupSizeZ(context);
    }

    @Replaces(KernelContext.class)
    static void localBarrier(KernelContext context) {
        item(context).barrier();
    }

    @Replaces(KernelContext.class)
    static void globalBarrier(KernelContext context) {
        item(context).barrier();
    }

    @Replaces(KernelContext.class)
    static byte[] allocateByteLocalArray(KernelContext context, int length) {
        return item(context).localBytes(length);
    }

    @Replaces(KernelContext.class)
    static int[] allocateIntLocalArray(KernelContext context, int length) {
        return item(context).localInts(length);
    }

    @Replaces(KernelContext.class)
    static long[] allocateLongLocalArray(KernelContext context, int length) {
        return item(context).localLongs(length);
    }

    @Replaces(KernelContext.class)
    static float[] allocateFloatLocalArray(KernelContext context, int length) {
        return item(context).localFloats(length);
    }

    @Replaces(KernelContext.class)
    static double[] allocateDoubleLocalArray(KernelContext context, int length) {
        return item(context).localDoubles(length);
    }

    @Replaces(KernelContext.class)
    static void atomicAdd(KernelContext context, int[] local, int index, int value) {
        item(context).atomicAdd(local, index, value);
    }

    @Replaces(KernelContext.class)
    static void atomicAdd(KernelContext context, IntArray array, int index, int value) {
        ((Ints) SharedData.buffer(array)).atomicAdd(index, value);
    }

    @Replaces(KernelContext.class)
    static void atomicAdd(KernelContext context, LongArray array, int index, long value) {
        ((Longs) SharedData.buffer(array)).atomicAdd(index, value);
    }
}
