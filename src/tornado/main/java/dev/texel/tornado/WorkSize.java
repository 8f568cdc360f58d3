package dev.texel.tornado;

import dev.texel.data.Size;
import dev.texel.data.memory.Specialized;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import java.util.Optional;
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
        /** Returns the same as {@link #local}, in a form that shows the compiler that dividing by it cannot fail. */
        int groupSize() {
            return Math.max(local, 1);
        }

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
        return new WorkSize(
                grid.dimension(),
                Axis.of(grid, 0),
                Axis.of(grid, 1),
                Axis.of(grid, 2),
                grid.getLocalWork() != null,
                hasOffset(grid));
    }

    private static boolean hasOffset(WorkerGrid grid) {
        long[] offset = grid.getGlobalOffset();
        for (int axis = 0; axis < grid.dimension(); axis++) {
            if (Axis.along(grid, offset, axis, 0) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Refuses an offset for one of Texel's tasks that takes no context. */
    static void requireNoOffset(@Nullable WorkerGrid grid, String task) {
        if (grid != null && hasOffset(grid)) {
            throw refuseOffset(task, "but takes no KernelContext");
        }
    }

    static KernelRefusedException refuseOffset(String task, String why) {
        return new KernelRefusedException(
                "task \"%s\" has a grid with an offset, %s: pass the offset as an argument".formatted(task, why));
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

    /** Returns the task that runs a kernel in work-groups of the local size. */
    Task inGroups(WorkItem.Each kernel) {
        return x.global == 0 || y.global == 0 || z.global == 0
                ? WorkItem.forEach(0, 1, kernel)
                : WorkItem.forEach(Size.of(x.global, y.global, z.global), group(), kernel);
    }

    /** Returns why a kernel that has barriers or local arrays cannot run on this grid, if it cannot. */
    Optional<String> whyNotGroups(String task) {
        String start = "task \"%s\" has barriers or local arrays, but ".formatted(task);
        if (!hasGroups) {
            return Optional.of(start + "its grid has no local work: call setLocalWork");
        }
        try {
            inGroups(_ -> {});
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(start + e.getMessage());
        }
    }
}
