package dev.texel.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.WorkerGrid2D;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** A task with a {@link KernelContext} runs on the grid that stock TornadoVM would run it on. */
class GridsTest {
    private final IntArray out = new IntArray(64);

    @BeforeEach
    void needsTornado() {
        Rig.assumeTornado();
    }

    static void mark(KernelContext context, IntArray to) {
        int place = 1 + context.globalGroupSizeX + 10 * context.localIdx + 100 * context.groupIdx;
        int row = 1000 * context.localIdy + 10_000 * context.groupIdy + 100_000 * context.localGroupSizeX;
        int i = 8 * context.globalIdy + context.globalIdx;
        to.set(i, to.get(i) + place + row);
    }

    private TextureTaskGraph ours() {
        return Rig.graph()
                .transferToDevice(EVERY_EXECUTION, out)
                .textureTask("t", GridsTest::mark, new KernelContext(), out)
                .transferToHost(EVERY_EXECUTION, out);
    }

    private TaskGraph stock() {
        return new TaskGraph("s")
                .transferToDevice(EVERY_EXECUTION, out)
                .task("t", GridsTest::mark, new KernelContext(), out)
                .transferToHost(EVERY_EXECUTION, out);
    }

    private static WorkerGrid grid() {
        WorkerGrid grid = new WorkerGrid2D(4, 2);
        grid.setLocalWork(2, 2, 1);
        return grid;
    }

    /** Executes a graph on a grid that the plan names, changes the grid, and executes it again. */
    private int[] after(Consumer<WorkerGrid> change, ImmutableTaskGraph graph) throws TornadoExecutionPlanException {
        WorkerGrid grid = grid();
        out.clear();
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph)) {
            plan.withGridScheduler(new GridScheduler("s.t", grid)).execute();
            change.accept(grid);
            plan.execute();
        }
        return out.toHeapArray();
    }

    private void assertFollows(Consumer<WorkerGrid> change) throws TornadoExecutionPlanException {
        int[] expected = after(change, stock().snapshot());
        assertThat(after(change, ours().snapshot())).isEqualTo(expected);

        WorkerGrid grid = grid();
        TextureTaskGraph onJvm = ours().withGridScheduler(new GridScheduler("s.t", grid));
        out.clear();
        onJvm.runOnJvm();
        change.accept(grid);
        onJvm.runOnJvm();
        assertThat(out.toHeapArray()).as("on the JVM").isEqualTo(expected);
    }

    @Test
    void theWorkChangesBetweenExecutions() throws TornadoExecutionPlanException {
        assertFollows(grid -> {
            grid.setGlobalWork(8, 6, 1);
            grid.setLocalWork(4, 3, 1);
        });
    }

    @Test
    void anOffsetAppliesWhereTornadoAppliesIt() throws TornadoExecutionPlanException {
        Consumer<WorkerGrid> move = grid -> grid.setGlobalOffset(3, 5, 0);
        if (Rig.isOpenCl()) {
            assertFollows(move);
        } else {
            assertThatThrownBy(() -> after(move, ours().snapshot())).hasMessageContaining("only on its opencl backend");
        }
    }

    @Test
    void thePlansGridsAddToTheGraphs() throws TornadoExecutionPlanException {
        IntArray numbers = new IntArray(3);
        TextureTaskGraph graph = ours().task("u", Rig::number, new KernelContext(), numbers)
                .withGridScheduler(new GridScheduler("s.u", new WorkerGrid1D(3)))
                .transferToHost(EVERY_EXECUTION, numbers);
        assertThat(after(_ -> {}, graph.snapshot())[0]).isPositive();
        assertThat(numbers.toHeapArray()).containsExactly(0, 1, 2);
    }

    @Test
    void aMissingOrMisnamedGridIsAnError() throws TornadoExecutionPlanException {
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(ours().snapshot())) {
            assertThatThrownBy(() -> plan.withGridScheduler(new GridScheduler("s.typo", grid())))
                    .hasMessageContaining("not registered");
            assertThatThrownBy(plan::execute).hasMessageContaining("add one named \"s.t\"");
        }
    }

    static void increment(IntArray to) {
        for (@Parallel int i = 0; i < to.getSize(); i++) {
            to.set(i, to.get(i) + 1);
        }
    }

    @Test
    void loopsCoverTheirOwnBoundsOnAnyGrid() throws TornadoExecutionPlanException {
        TaskGraph stock = new TaskGraph("s")
                .transferToDevice(EVERY_EXECUTION, out)
                .task("t", GridsTest::increment, out)
                .transferToHost(EVERY_EXECUTION, out);
        TextureTaskGraph ours = Rig.graph()
                .transferToDevice(EVERY_EXECUTION, out)
                .textureTask("t", GridsTest::increment, out)
                .transferToHost(EVERY_EXECUTION, out);
        for (ImmutableTaskGraph graph : List.of(stock.snapshot(), ours.snapshot())) {
            out.clear();
            try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph)) {
                plan.withGridScheduler(new GridScheduler("s.t", new WorkerGrid1D(8)))
                        .execute();
            }
            assertThat(out.toHeapArray()).containsOnly(1);
        }
        assertThatThrownBy(() -> after(grid -> grid.setGlobalOffset(1, 0, 0), ours.snapshot()))
                .hasMessageContaining("takes no KernelContext");
    }
}
