package dev.texel.device.opencl;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Executable;
import dev.texel.device.spi.LaunchPlanner;
import dev.texel.device.spi.LaunchShape;
import dev.texel.device.spi.ShapeHeuristics;
import dev.texel.device.spi.Watchdog;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A program, with a kernel for each tile that it has run in and a shape for each size. */
final class OpenClExecutable implements Executable {
    /** A CPU's driver makes its own vectors of work-items, and compiles the kernel again for each shape of group. */
    private static final LaunchShape ON_A_CPU = new LaunchShape(64, 1, 1);

    final Program program;
    final LaunchPlanner planner;
    private final OpenClBackend backend;
    private final ShapeHeuristics heuristics;
    private final Optional<LaunchShape> forced;
    private final Map<Long, LaunchShape> shapes = new ConcurrentHashMap<>();

    /** The device's lock guards it. */
    private final Map<Tile, OpenClKernel> kernels = new HashMap<>();

    OpenClExecutable(OpenClBackend backend, Program program) {
        Hardware device = backend.context.hardware();
        long processors = device.number(Cl.DEVICE_MAX_COMPUTE_UNITS);
        this.backend = backend;
        this.program = program;
        this.heuristics = new ShapeHeuristics(program, (int) processors);
        this.forced = LaunchShape.forced(backend.settings, DeviceSettings.Key.OPENCL_SHAPE);
        this.planner =
                new LaunchPlanner(Watchdog.of(backend.settings, hasWatchdog(device), processors), backend, program);
    }

    /** Only NVIDIA's driver says whether a GPU has a watchdog. Other vendors' GPUs mostly do. */
    private static boolean hasWatchdog(Hardware device) {
        return device.isNvidia() ? device.number(Cl.DEVICE_KERNEL_EXEC_TIMEOUT_NV) != 0 : device.isGpu();
    }

    @Override
    public String source(Arguments arguments) {
        LaunchShape shape = shape(arguments.extents());
        return "// Tile and work-group: " + shape + "\n"
                + kernel(shape.tile()).source.text();
    }

    @Override
    public Runnable launcher(String task, Arguments arguments) {
        return new OpenClDispatch(backend, this, task, arguments);
    }

    @Override
    public void unload() {
        backend.locked(() -> {
            kernels.values().forEach(backend::unload);
            kernels.clear();
        });
    }

    /** A GPU takes the guess that CUDA starts from. It is not tuned, since a driver builds each tile so slowly. */
    LaunchShape shape(long[] extents) {
        WorkGroup group = program.group();
        if (group != null) {
            return new LaunchShape(group.width(), group.height(), group.depth());
        }
        long[] rounded = ShapeHeuristics.rounded(extents);
        return shapes.computeIfAbsent(
                ShapeHeuristics.sizeClass(rounded),
                _ -> forced.map(shape -> shape.within(rounded))
                        .orElseGet(() -> backend.context.hardware().isGpu() ? heuristics.guess(rounded) : ON_A_CPU));
    }

    /** Builds without taking the lock, which would keep readers waiting for seconds: OpenCL's builds are thread-safe. */
    OpenClKernel kernel(Tile tile) {
        return backend.lockedGet(() -> Optional.ofNullable(kernels.get(tile))).orElseGet(() -> {
            OpenClKernel built = backend.counters()
                    .timeCompilation(
                            () -> backend.build(tile.equals(Tile.ONE) ? program : Pipeline.OPENCL.tile(program, tile)));
            return backend.lockedGet(() -> {
                OpenClKernel earlier = kernels.putIfAbsent(tile, built);
                if (earlier == null) {
                    return built;
                }
                backend.unload(built);
                return earlier;
            });
        });
    }
}
