package dev.texel.kernel.launch;

import dev.texel.data.memory.AccessObserver;
import dev.texel.data.memory.Memory;

/**
 * All that the items of a {@link Space.Groups} can do together. The compiler replaces each method; their bodies are
 * for the JVM.
 *
 * <p>An allocation gives an array of the group's local memory, which starts as zeros in each group, with no barrier
 * needed. Its length is a constant. All items make the same allocations in the same order, and the n-th of each gives
 * the same array. A group's arrays take at most {@link #MOST_LOCAL_BYTES}, each counted by {@link #localBytes}.
 */
public final class GroupIntrinsics {
    /** NVIDIA's GPUs have 48 KB for a kernel to declare, of which OpenCL's code takes a little. */
    public static final int MOST_LOCAL_BYTES = 47 * 1024;

    private GroupIntrinsics() {}

    /** An observer that runs work-items as bytecode. */
    public interface ItemRunner {
        void barrier();

        /** Returns the group's next local array, which has elements of this primitive type. */
        Object allocate(Class<?> type, int length);

        /** Adds to an element of an {@code int[]} or a {@code long[]}. The index is in range. */
        void add(Object array, int index, long value);
    }

    /**
     * Waits until every item of the group has reached this same call, by the same chain of calls. What they wrote
     * before it, in local arrays and in {@link Memory}, all of them can read after it.
     */
    public static void barrier() {
        runner().barrier();
    }

    public static int[] allocateInts(int length) {
        return (int[]) runner().allocate(int.class, length);
    }

    public static long[] allocateLongs(int length) {
        return (long[]) runner().allocate(long.class, length);
    }

    public static float[] allocateFloats(int length) {
        return (float[]) runner().allocate(float.class, length);
    }

    public static double[] allocateDoubles(int length) {
        return (double[]) runner().allocate(double.class, length);
    }

    public static short[] allocateShorts(int length) {
        return (short[]) runner().allocate(short.class, length);
    }

    public static byte[] allocateBytes(int length) {
        return (byte[]) runner().allocate(byte.class, length);
    }

    /** Adds atomically to an element of a local array. The caller checks the index. */
    public static void addInt(int[] array, int index, int value) {
        runner().add(array, index, value);
    }

    /** Adds atomically to an element of a local array. The caller checks the index. */
    public static void addLong(long[] array, int index, long value) {
        runner().add(array, index, value);
    }

    /** Returns the room that an array takes. It is padded to 8 bytes, so that arrays can lie in any order. */
    public static long localBytes(int elementBytes, int length) {
        return Math.ceilDiv((long) elementBytes * length, Long.BYTES) * Long.BYTES;
    }

    private static ItemRunner runner() {
        if (AccessObserver.current() instanceof ItemRunner runner) {
            return runner;
        }
        throw new IllegalStateException("a work-item exists only while a device runs its kernel");
    }
}
