package dev.texel.tornado;

import dev.texel.device.guest.GuestTask;
import dev.texel.kernel.KernelException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.Task;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.WorkerGrid;

/**
 * A texture task that takes a {@code KernelContext}, on a grid that may change between executions. It runs in
 * work-groups only if it has barriers or local arrays, since other launch shapes can be faster.
 */
final class GridKernel {
    final GuestTask task;

    private final GraphSpec spec;
    private final TaskSpec.TextureTask taskSpec;
    private WorkSize size = WorkSize.UNKNOWN;
    private boolean inGroups;

    /** Takes the graph's grid, if the plan is not the first to give one. */
    GridKernel(GraphSpec spec, TaskSpec.TextureTask taskSpec, @Nullable WorkerGrid grid) {
        this.spec = spec;
        this.taskSpec = taskSpec;
        this.task = analyse(grid);
    }

    private GuestTask analyse(@Nullable WorkerGrid grid) {
        try {
            return taskSpec.analyse(spec, this::onPresentGrid);
        } catch (KernelException e) {
            if (!(e.getCause() instanceof GridIndex.NeedsGroups)) {
                throw e;
            }
        }
        inGroups = true;
        size = grid == null ? size : checked(grid);
        return taskSpec.analyse(spec, this::onPresentGrid);
    }

    private Task onPresentGrid() {
        return inGroups ? GridIndex.inGroups(size, taskSpec.call()) : GridIndex.inAnyShape(size, taskSpec.call());
    }

    private WorkSize checked(WorkerGrid grid) {
        WorkSize present = WorkSize.of(grid);
        if (inGroups) {
            present.whyNotGroups(taskSpec.id()).ifPresent(why -> {
                throw new KernelRefusedException(why);
            });
        }
        return present;
    }

    /** Takes on a grid's present size, and tells whether that is new. */
    boolean follow(WorkerGrid grid) {
        if (size.describes(grid)) {
            return false;
        }
        WorkSize next = checked(grid);
        if (inGroups && !next.group().equals(size.group())) {
            requireSameAccesses(next);
        }
        size = next;
        return true;
    }

    /** A group's shape is compiled in, so it can decide what the kernel touches, which TornadoVM was told for good. */
    private void requireSameAccesses(WorkSize next) {
        GuestTask other = taskSpec.analyse(spec, () -> GridIndex.inGroups(next, taskSpec.call()));
        if (!task.objects().containsAll(other.objects()) || !task.written().containsAll(other.written())) {
            throw new KernelRefusedException(
                    ("task \"%s\" uses other data in groups of %s than it did for the snapshot: "
                                    + "give this grid to the graph's withGridScheduler, and take a new snapshot")
                            .formatted(taskSpec.id(), next.group()));
        }
    }

    boolean hasOffset() {
        return size.hasOffset();
    }
}
