package dev.texel.tornado;

import dev.texel.data.Size;
import dev.texel.data.memory.Specialized;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.WorkerGrid;

/**
 * A worker grid as it was at one time.
 *
 * @param hasGroups whether its local work is set. If not, each group is one item
 * @param hasOffset is compiled in, so that most kernels add nothing to their indices
 */
record WorkSize(
        int dimensions,
        Axis x,
        Axis y,
        Axis z,
        boolean hasGroups,
        @Specialized boolean hasOffset) {
    /** Stands for a grid that is not known yet. No index is constant in it. */
    static final WorkSize UNKNOWN =
            new WorkSize(3, new Axis(4, 2, 0), new Axis(4, 2, 0), new Axis(4, 2, 0), true, false);

    /** The numbers of items in the grid and in a group, and the first global index. */
    record Axis(int global, int local, int offset) {
        private static Axis of(WorkerGrid grid, int axis) {
            return new Axis(
                    along(grid, grid.getGlobalWork(), axis, 1),
                    along(grid, grid.getLocalWork(), axis, 1),
                    along(grid, grid.getGlobalOffset(), axis, 0));
        }

        private boolean describes(WorkerGrid grid, int axis) {
            return global == along(grid, grid.getGlobalWork(), axis, 1)
                    && local == along(grid, grid.getLocalWork(), axis, 1)
                    && offset == along(grid, grid.getGlobalOffset(), axis, 0);
        }

        private static int along(WorkerGrid grid, long @Nullable [] numbers, int axis, int unset) {
            return numbers == null || axis >= grid.dimension() ? unset : Math.toIntExact(numbers[axis]);
        }
    }

    static WorkSize of(WorkerGrid grid) {
        Axis x = Axis.of(grid, 0);
        Axis y = Axis.of(grid, 1);
        Axis z = Axis.of(grid, 2);
        return new WorkSize(
                grid.dimension(), x, y, z, grid.getLocalWork() != null, (x.offset | y.offset | z.offset) != 0);
    }

    static WorkerGrid require(@Nullable WorkerGrid grid, String graph, String task) {
        if (grid == null) {
            throw new IllegalStateException(
                    "task \"%s\" takes a KernelContext, but has no grid: add one named \"%s.%s\" with withGridScheduler"
                            .formatted(task, graph, task));
        }
        return grid;
    }

    /** Tells whether a grid is still the same. It allocates nothing, since each execution asks. */
    boolean describes(WorkerGrid grid) {
        return dimensions == grid.dimension()
                && hasGroups == (grid.getLocalWork() != null)
                && x.describes(grid, 0)
                && y.describes(grid, 1)
                && z.describes(grid, 2);
    }

    Size group() {
        return Size.of(x.local, y.local, z.local);
    }

    boolean isWholeGroups() {
        return hasGroups && x.global % x.local == 0 && y.global % y.local == 0 && z.global % z.local == 0;
    }

    /** Returns the task that runs a kernel in work-groups of the local size. */
    Task inGroups(WorkItem.Each kernel) {
        return x.global == 0 || y.global == 0 || z.global == 0
                ? WorkItem.forEach(0, 1, kernel)
                : WorkItem.forEach(Size.of(x.global, y.global, z.global), group(), kernel);
    }

    /** Explains why a kernel that has barriers or local arrays cannot run on this grid. */
    String whyNotGroups(String task) {
        String why = hasGroups
                ? "global work, %d x %d x %d, is not a multiple of its local work, %d x %d x %d"
                        .formatted(x.global, y.global, z.global, x.local, y.local, z.local)
                : "local work is not set: call setLocalWork";
        return "task \"%s\" has barriers or local arrays, but its grid's %s".formatted(task, why);
    }
}
