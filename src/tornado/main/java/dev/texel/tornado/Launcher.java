package dev.texel.tornado;

import dev.texel.device.guest.GuestSession;
import dev.texel.device.guest.GuestTask;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.runtime.common.TornadoXPUDevice;

/** One of Texel's tasks in one snapshot. */
final class Launcher implements TexelLibrary.Work {
    final TaskSpec.TexelTask taskSpec;
    final GuestTask task;
    final HostReads hostReads;

    private final GraphEngine engine;
    private final String fullName;
    private final @Nullable GridKernel kernel;

    /** Its objects that may have changed since a task last used them, in an execution that follows a whole one. */
    Set<Object> changed = Set.of();

    private @Nullable GuestSession latestSession;
    private int failuresSeen;
    private boolean printed;

    Launcher(GraphSpec spec, GraphEngine engine, TaskSpec.TexelTask taskSpec) {
        this.engine = engine;
        this.taskSpec = taskSpec;
        this.fullName = spec.name + "." + taskSpec.id();
        this.kernel = taskSpec instanceof TaskSpec.TextureTask texture && texture.takesContext()
                ? new GridKernel(spec, texture, engine.grids.get(fullName))
                : null;
        this.task = kernel != null ? kernel.task : taskSpec.analyse(spec);
        this.hostReads = new HostReads(spec, taskSpec.id(), task);
    }

    @Override
    public void prepare(GuestSession session, TornadoXPUDevice device) {
        hostReads.requireCurrent(!session.equals(latestSession));
        followGrid(session, device);
        if (engine.compilesAhead()) {
            long before = session.compileNanos();
            session.compile(task);
            engine.compileTimes.add(fullName, session.compileNanos() - before);
        }
    }

    private void followGrid(GuestSession session, TornadoXPUDevice device) {
        WorkerGrid grid = engine.grids.get(fullName);
        if (kernel != null) {
            boolean resized = kernel.follow(WorkSize.require(grid, engine.getTaskGraphName(), taskSpec.id()));
            if (resized || !session.equals(latestSession)) {
                session.forget(task);
            }
            if (kernel.hasOffset() && !TexelLibrary.backendOf(device).equals("OPENCL")) {
                throw WorkSize.refuseOffset(taskSpec.id(), "which TornadoVM applies only on its opencl backend");
            }
        } else {
            WorkSize.requireNoOffset(grid, taskSpec.id());
        }
    }

    @Override
    public void rehearse(GuestSession session) {
        hostReads.requireCapturable();
        session.rehearse(task, changedIn(session));
    }

    @Override
    public void run(GuestSession session) {
        long before = session.compileNanos();
        session.run(task, changedIn(session));
        engine.compileTimes.moveFromKernel(fullName, session.compileNanos() - before);
        if (!printed && engine.meta().isPrintKernelEnabled()) {
            printed = true;
            System.out.println(session.source(task));
        }
    }

    /**
     * Plans over one snapshot share its buffers, and a failure cuts an execution short: after either, anything may have
     * changed. A CUDA graph repeats the copies that it captured, before any other graph had taken a buffer.
     */
    private Set<Object> changedIn(GuestSession session) {
        boolean known = (latestSession == null || latestSession.equals(session))
                && failuresSeen == engine.failures()
                && !(engine.sharesPlan() && engine.context.isExecutionGraphEnabled());
        latestSession = session;
        failuresSeen = engine.failures();
        return known ? changed : task.objects();
    }
}
