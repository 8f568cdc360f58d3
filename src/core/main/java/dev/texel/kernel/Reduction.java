package dev.texel.kernel;

import dev.texel.data.Buffer;
import dev.texel.data.Codec;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Size;

/**
 * Combines a kernel's values at many indices into a buffer of one element, where the next task can read it with no trip
 * through the host. The order of combination depends on the count alone, so every device gives the same bits. It is a
 * tree, which keeps the rounding error of a long sum small. {@link #over} reduces several values at once, and
 * rows or tiles.
 *
 * {@snippet :
 * Doubles x = Doubles.of(3, 4);
 * Doubles squaredNorm = Doubles.allocate(1);
 * Task task = Reduction.SUM.into(squaredNorm, 2, i -> x.get(i) * x.get(i));
 * }
 */
public enum Reduction {
    /** The sum; 0 for no values. Integers wrap round. */
    SUM,
    /** The least, as {@link Math#min} has it; the type's greatest value for no values. */
    MIN,
    /** The greatest, as {@link Math#max} has it; the type's least value for no values. */
    MAX;

    /** Returns the task that reduces the values at the indices 0 to {@code count - 1}. */
    public Task into(Ints result, int count, Kernel.Int1D kernel) {
        long identity = identity(0, Integer.MAX_VALUE, Integer.MIN_VALUE);
        return integers(result, count, kernel, identity, kernel::at, value -> result.set(0, (int) (long) value));
    }

    /** Returns the task that reduces the values at the indices 0 to {@code count - 1}. */
    public Task into(Longs result, int count, Kernel.Long1D kernel) {
        long identity = identity(0, Long.MAX_VALUE, Long.MIN_VALUE);
        return integers(result, count, kernel, identity, kernel, value -> result.set(0, value));
    }

    /** Returns the task that reduces the values at the indices 0 to {@code count - 1}. */
    public Task into(Floats result, int count, Kernel.Float1D kernel) {
        float identity = (float) floatingIdentity();
        var tree = new ReductionTree<>(this, Codec.ofFloat(), identity, (a, b) -> combine(a, b));
        return tree.task(result, count, kernel, kernel::at, value -> result.set(0, value));
    }

    /** Returns the task that reduces the values at the indices 0 to {@code count - 1}. */
    public Task into(Doubles result, int count, Kernel.Double1D kernel) {
        var tree = new ReductionTree<>(this, Codec.ofDouble(), floatingIdentity(), (a, b) -> combine(a, b));
        return tree.task(result, count, kernel, kernel::at, value -> result.set(0, value));
    }

    /** Starts a reduction of several values at each pixel of a plane, or of its rows or tiles. */
    public GridReduction over(int width, int height) {
        return over(Size.of(width, height));
    }

    /** Starts a reduction of several values at each voxel of a volume, or of its rows or tiles. */
    public GridReduction over(Size grid) {
        return new GridReduction(this, grid, grid);
    }

    private Task integers(
            Buffer result,
            int count,
            Kernel userKernel,
            long identity,
            Kernel.Long1D values,
            ReductionTree.Sink<Long> sink) {
        var tree = new ReductionTree<>(this, Codec.ofLong(), identity, (a, b) -> combine(a, b));
        return tree.task(result, count, userKernel, values::at, sink);
    }

    long identity(long ofSum, long ofMin, long ofMax) {
        return this == SUM ? ofSum : this == MIN ? ofMin : ofMax;
    }

    double floatingIdentity() {
        return this == SUM ? 0 : this == MIN ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }

    int combine(int a, int b) {
        return this == SUM ? a + b : this == MIN ? Math.min(a, b) : Math.max(a, b);
    }

    long combine(long a, long b) {
        return this == SUM ? a + b : this == MIN ? Math.min(a, b) : Math.max(a, b);
    }

    float combine(float a, float b) {
        return this == SUM ? a + b : this == MIN ? Math.min(a, b) : Math.max(a, b);
    }

    double combine(double a, double b) {
        return this == SUM ? a + b : this == MIN ? Math.min(a, b) : Math.max(a, b);
    }
}
