package dev.texel.tornado;

import dev.texel.kernel.KernelRefusedException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoTaskGraphInterface;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.common.SchedulableTask;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.profiler.TornadoProfiler;
import uk.ac.manchester.tornado.api.runtime.ExecutorFrame;
import uk.ac.manchester.tornado.runtime.TornadoVM;
import uk.ac.manchester.tornado.runtime.graph.TornadoExecutionContext;
import uk.ac.manchester.tornado.runtime.graph.TornadoVMBytecodeResult;
import uk.ac.manchester.tornado.runtime.interpreter.TornadoVMInterpreter;
import uk.ac.manchester.tornado.runtime.profiler.TimeProfiler;
import uk.ac.manchester.tornado.runtime.tasks.DataObjectState;
import uk.ac.manchester.tornado.runtime.tasks.LocalObjectState;
import uk.ac.manchester.tornado.runtime.tasks.TornadoTaskGraph;

/**
 * TornadoVM's implementation of one snapshot. A plan drives it through {@link TornadoTaskGraphInterface}, so
 * overriding those methods is how the adapter learns what the plan asks for.
 */
final class GraphEngine extends TornadoTaskGraph {
    private static final Field CONTEXT = Reflection.field(TornadoTaskGraph.class, "executionContext");
    private static final Field ACCESSES = Reflection.field(TornadoTaskGraph.class, "accesses");
    private static final Field PROFILER = Reflection.field(TornadoTaskGraph.class, "timeProfiler");
    private static final Field VM = Reflection.field(TornadoTaskGraph.class, "vm");
    private static final Field INTERPRETERS = Reflection.field(TornadoVM.class, "tornadoVMInterpreters");
    private static final Field BYTECODE = Reflection.field(TornadoVMInterpreter.class, "bytecodeResult");

    /** The graph that this implements. */
    final TaskGraph graph;

    final TornadoExecutionContext context = (TornadoExecutionContext) Objects.requireNonNull(read(CONTEXT));

    final CompileTimes compileTimes = new CompileTimes(() -> (TornadoProfiler) Objects.requireNonNull(read(PROFILER)));

    final PlanGrids grids;

    private boolean hasTexelTasks;
    private boolean inOwnCall;
    private boolean compilesAhead;
    private boolean sharesPlan;
    private int failures;

    GraphEngine(String name, GridScheduler ownGrids) {
        super(name);
        graph = new TaskGraph(name) {
            {
                taskGraphImpl = GraphEngine.this;
            }
        };
        grids = new PlanGrids(ownGrids);
        super.withGridScheduler(grids);
    }

    /** Each snapshot is built afresh, so there is nothing to copy. */
    @Override
    public TornadoTaskGraph createImmutableTaskGraph() {
        return this;
    }

    void noteTexelTask() {
        hasTexelTasks = true;
    }

    /** Returns the arguments that the latest task writes, by its declaration or by TornadoVM's analysis. */
    Set<Object> writtenByLatestTask() {
        Access[] accesses = (Access[]) Objects.requireNonNull(read(ACCESSES));
        Object[] arguments = context.getTasks().getLast().getArguments();
        return GraphSpec.setOf(IntStream.range(0, arguments.length)
                .filter(i -> accesses.length != arguments.length || accesses[i] != Access.READ_ONLY)
                .mapToObj(i -> arguments[i])
                .filter(TaskSpec.TornadoTask::needsBuffer));
    }

    /**
     * Reports when another graph takes an object's buffer, after which it may change it at any time. That graph may be
     * a stock one, so the only sign is that the object's state is looked up outside this graph's own calls. Call this
     * before the object is named to TornadoVM.
     */
    void watch(Object object, Consumer<Object> whenLent) {
        List<LocalObjectState> states = context.getObjectStates();
        states.set(context.insertVariable(object, Access.READ_ONLY), new LocalObjectState(object) {
            @Override
            public DataObjectState getDataObjectState() {
                if (!inOwnCall) {
                    whenLent.accept(object);
                }
                return super.getDataObjectState();
            }
        });
    }

    /** Does work in which this graph itself looks up the state of its objects. */
    void asOwner(Runnable work) {
        boolean outer = inOwnCall;
        inOwnCall = true;
        try {
            work.run();
        } finally {
            inOwnCall = outer;
        }
    }

    @Override
    public TornadoTaskGraphInterface execute(ExecutorFrame frame) {
        asOwner(() -> rewindingOnFailure(() -> super.execute(frame)));
        return this;
    }

    @Override
    public void withPreCompilation(ExecutorFrame frame) {
        compilesAhead = true;
        try {
            asOwner(() -> rewindingOnFailure(() -> super.withPreCompilation(frame)));
        } finally {
            compilesAhead = false;
        }
    }

    @Override
    public void syncRuntimeTransferToHost(Object... objects) {
        asOwner(() -> super.syncRuntimeTransferToHost(objects));
    }

    @Override
    public void syncRuntimeTransferToHost(Object object, long offset, long bytes) {
        asOwner(() -> super.syncRuntimeTransferToHost(object, offset, bytes));
    }

    @Override
    public void setDevice(TornadoDevice device) {
        asOwner(() -> super.setDevice(device));
    }

    @Override
    public void setDevice(String task, TornadoDevice device) {
        asOwner(() -> super.setDevice(task, device));
    }

    @Override
    public void freeDeviceMemory() {
        asOwner(super::freeDeviceMemory);
    }

    /** After an exception, TornadoVM's next execution would go on from where this one stopped, and skip the start. */
    private void rewindingOnFailure(Runnable execution) {
        try {
            execution.run();
        } catch (RuntimeException e) {
            failures++;
            if (read(VM) instanceof TornadoVM vm && Reflection.read(INTERPRETERS, vm) instanceof Object[] all) {
                for (Object interpreter : all) {
                    ((TornadoVMBytecodeResult) Objects.requireNonNull(Reflection.read(BYTECODE, interpreter))).reset();
                }
            }
            throw e;
        }
    }

    /** Returns how many executions have stopped part of the way. */
    int failures() {
        return failures;
    }

    /** A plan calls this if it has more than one graph. */
    @Override
    public void updateObjectAccess() {
        sharesPlan = true;
        super.updateObjectAccess();
    }

    boolean sharesPlan() {
        return sharesPlan;
    }

    @Override
    public void withBatch(String batchSize) {
        if (hasTexelTasks) {
            throw new KernelRefusedException(
                    ("the graph %s cannot run in batches, since a texture task may fetch from anywhere in its data: "
                                    + "leave out withBatch, or give the ordinary tasks a plan of their own")
                            .formatted(getTaskGraphName()));
        }
        super.withBatch(batchSize);
    }

    @Override
    public void withGridScheduler(GridScheduler planGrids) {
        grids.setByPlan(planGrids);
    }

    /** TornadoVM's own method leaves out library tasks, which is what Texel's are to it. */
    @Override
    public boolean isGridRegistered() {
        return context.getTasks().stream().map(SchedulableTask::getId).anyMatch(grids::isNamedByPlan);
    }

    /** Tells whether the plan is only compiling its tasks. */
    boolean compilesAhead() {
        return compilesAhead;
    }

    @Override
    public void scheduleInner() {
        if (read(PROFILER) instanceof TimeProfiler profiler) {
            Reflection.write(PROFILER, this, compileTimes.correcting(profiler));
        }
        super.scheduleInner();
    }

    private @Nullable Object read(Field field) {
        return Reflection.read(field, this);
    }
}
