package dev.texel.device.opencl;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.opencl.KernelParameter;
import dev.texel.device.spi.Dispatch;
import dev.texel.device.spi.LaunchPlanner;
import dev.texel.device.spi.LaunchShape;
import dev.texel.device.spi.ShapeHeuristics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;

/** Launches one task. Unless its size has changed much, that allocates nothing. */
final class OpenClDispatch extends Dispatch<OpenClCopy> implements LaunchPlanner.BlockLauncher {
    private final OpenClBackend backend;
    private final OpenClExecutable executable;
    private final IntFunction<OpenClCopy> copies = this::memory;
    private final ToLongFunction<KernelParameter> values = this::valueOf;
    private final LaunchPlanner parts;
    private long sizeClass;
    private OpenClKernel kernel;
    private NdRange grid;
    private int failureRecord;
    private long pooled;

    OpenClDispatch(OpenClBackend backend, OpenClExecutable executable, String task, Arguments arguments) {
        super(backend, task, executable.program, arguments);
        this.backend = backend;
        this.executable = executable;
        this.parts = executable.planner.forTask();
        chooseShape();
    }

    private void chooseShape() {
        LaunchShape shape = executable.shape(arguments.extents());
        kernel = executable.kernel(shape.tile());
        grid = new NdRange(program.group() != null ? shape : kernel.limits.fit(shape));
        sizeClass = ShapeHeuristics.sizeClass(arguments.extents());
    }

    @Override
    protected void submit(int failureRecord) {
        if (ShapeHeuristics.sizeClass(arguments.extents()) != sizeClass) {
            chooseShape();
        }
        this.failureRecord = failureRecord;
        pooled = kernel.source.pooled().isEmpty() ? 0 : kernel.pool.refresh(copies);
        grid.divide(arguments.extents());
        parts.launch(this, grid.groups, arguments, true);
        kernel.pool.writeBack(copies);
    }

    /** Uses the host's clock, since not every driver's own can be trusted. */
    @Override
    public long time(long[] first, long[] count) {
        backend.commands.finish();
        long start = System.nanoTime();
        queue(first, count);
        backend.commands.finish();
        return System.nanoTime() - start;
    }

    @Override
    public void queue(long[] first, long[] count) {
        List<KernelParameter> parameters = kernel.source.parameters();
        grid.start(first, count);
        do {
            for (int i = 0; i < parameters.size(); i++) {
                backend.commands.setArgument(kernel.handle, i, parameters.get(i).bytes(), valueOf(parameters.get(i)));
            }
            backend.commands.launch(kernel.handle, grid.size, grid.group);
        } while (grid.advance());
    }

    private long valueOf(KernelParameter parameter) {
        int slot = parameter.slot();
        return switch (parameter.kind()) {
            case BUFFER -> memory(slot).buffer().address();
            case POOL -> pooled;
            case IMAGE -> level(slot, 0).image(arguments.textures()[slot]).address();
            case SAMPLER -> backend.samplers.handle(arguments.textures()[slot].state());
            case TABLE -> kernel.tableOf(values).address();
            case FAILURES -> backend.failureRecords().address();
            case RECORD -> failureRecord;
            case ORIGIN -> grid.origin[slot];
            case EXTENT -> arguments.extents()[slot];
            case SCALAR -> arguments.scalars()[slot];
            case OFFSET -> kernel.pool.offset(slot, memory(slot));
            case ROW_PITCH -> memory(slot).rowPitch();
            case SLICE_PITCH -> memory(slot).slicePitch();
            case CHANNELS -> arguments.textures()[slot].channels();
            case LAST_LAYER -> ImageFormat.depth(arguments.textures()[slot]) - 1L;
            case REACH -> Float.floatToRawIntBits(Samplers.reach(arguments.textures()[slot].state()));
        };
    }
}
