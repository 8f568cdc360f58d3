package dev.texel.device.cuda.launch;

import static dev.texel.compiler.ptx.PtxPrinter.WIDEST_STORE;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ir.WorkGroup;
import dev.texel.compiler.pass.Privatization;
import dev.texel.compiler.ptx.ArgumentBlock;
import dev.texel.compiler.ptx.PtxPrinter;
import dev.texel.compiler.ptx.Registers;
import dev.texel.device.cuda.driver.DeviceAttribute;
import dev.texel.device.cuda.launch.Autotuner.Phase;
import dev.texel.device.spi.Counters;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Executable;
import dev.texel.device.spi.FailureLog;
import dev.texel.device.spi.KernelCache;
import dev.texel.device.spi.LaunchPlanner;
import dev.texel.device.spi.LaunchShape;
import dev.texel.device.spi.ShapeHeuristics;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A program, with a kernel for each tile that it has run in and a shape for each size. The device's lock guards it. */
final class CudaExecutable implements Executable {
    final Program program;
    final ArgumentBlock block;
    final LaunchPlanner planner;
    private final LaunchResources resources;
    private final ShapeHeuristics shapes;
    /** The slots that could have private bins. */
    private final int[] summed;

    private final BitSet gathered = new BitSet();
    private final Map<TileVariant, ModuleLoader.LoadedKernel> kernels = new HashMap<>();
    private final Map<Long, Autotuner> tuners = new HashMap<>();
    private boolean captured;

    private record TileVariant(
            Tile tile,
            Registers registers,
            int widestStore,
            @Nullable PrivateBins bins) {
        TileVariant(LaunchShape shape, int widestStore, @Nullable PrivateBins bins) {
            this(shape.tile(), shape.registers(), widestStore, bins);
        }
    }

    CudaExecutable(LaunchResources resources, Program program) {
        this.resources = resources;
        this.program = program;
        this.block = ArgumentBlock.of(program);
        this.summed = Privatization.candidates(program).stream()
                .mapToInt(Integer::intValue)
                .toArray();
        this.planner = new LaunchPlanner(resources.watchdog, resources.device, program);
        this.shapes = new ShapeHeuristics(program, resources.context.gpu.get(DeviceAttribute.MULTIPROCESSOR_COUNT));
        Statement.visit(program.body(), statement -> {
            if (statement instanceof Statement.Let(var temp)
                    && temp.expression() instanceof Fetch fetch
                    && fetch.kind() == Fetch.Kind.GATHER) {
                fetch.texture().slots().forEach(gathered::set);
            }
        });
    }

    @Override
    public Runnable launcher(String task, Arguments arguments) {
        return new CudaDispatch(resources, this, task, arguments);
    }

    @Override
    public String source(Arguments arguments) {
        LaunchShape shape =
                resources.device.lockedGet(() -> tuner(arguments.extents()).best());
        int[] counts = new int[program.memories().size()];
        countBins(arguments, counts);
        PrivateBins bins = bins(counts, shape, arguments.extents());
        return "// Tile and block: " + shape + "\n" + ptx(new TileVariant(shape, WIDEST_STORE, bins));
    }

    /** Keeps the kernels if a CUDA graph may replay them, or if a capture forbids waiting for their last launch. */
    @Override
    public void unload() {
        resources.device.locked(() -> {
            if (!captured && !resources.context.isCapturing()) {
                resources.context.synchronize();
                kernels.values().forEach(resources.modules::release);
                kernels.clear();
                tuners.values().forEach(Autotuner::discardLaps);
                tuners.clear();
            }
        });
    }

    void markCaptured() {
        captured = true;
    }

    boolean gathersFrom(int slot) {
        return gathered.get(slot);
    }

    /** Brings up to date how many private bins each memory slot could have, and tells whether any has changed. */
    boolean countBins(Arguments arguments, int[] counts) {
        boolean changed = false;
        for (int slot : summed) {
            int count = PrivateBins.count(arguments, slot);
            changed |= count != counts[slot];
            counts[slot] = count;
        }
        return changed;
    }

    @Nullable
    PrivateBins bins(int[] counts, LaunchShape shape, long[] extents) {
        return summed.length == 0
                ? null
                : PrivateBins.plan(program, counts, shape, ShapeHeuristics.rounded(extents), resources.watchdog)
                        .orElse(null);
    }

    long kernel(LaunchShape shape, int widestStore, @Nullable PrivateBins bins) {
        TileVariant variant = new TileVariant(shape, widestStore, bins);
        Counters counters = resources.device.counters();
        return kernels.computeIfAbsent(
                        variant, _ -> counters.timeCompilation(() -> resources.modules.acquire(ptx(variant))))
                .handle;
    }

    private String ptx(TileVariant variant) {
        Program tiled = Pipeline.CUDA.tile(program, variant.tile());
        return PtxPrinter.print(
                variant.bins() instanceof PrivateBins(var buffers, var block, var repeats)
                        ? Pipeline.CUDA.privatize(tiled, buffers, block, repeats)
                        : tiled,
                block,
                variant.widestStore(),
                FailureLog.RECORD,
                variant.registers());
    }

    Autotuner tuner(long[] extents) {
        WorkGroup group = program.group();
        if (group != null) {
            return fixed(new LaunchShape(group.width(), group.height(), group.depth()));
        }
        long[] rounded = ShapeHeuristics.rounded(extents);
        return LaunchShape.forced(resources.settings, DeviceSettings.Key.CUDA_SHAPE)
                .map(shape -> fixed(shape.within(rounded)))
                .orElseGet(() -> tuners.computeIfAbsent(ShapeHeuristics.sizeClass(rounded), _ -> newTuner(rounded)));
    }

    private Autotuner newTuner(long[] extents) {
        if (!shapes.isWorthTuning(extents)) {
            return fixed(shapes.guess(extents));
        }
        String text = ptx(new TileVariant(Tile.ONE, Registers.FREE, WIDEST_STORE, null));
        Function<String, StoredShape> stored = kind -> new StoredShape(
                resources.cache,
                KernelCache.Key.of(kind, resources.device.info().description(), Arrays.toString(extents), text));
        StoredShape winner = stored.apply("shape");
        return winner.get()
                .map(shape -> fixed(shape.within(extents)))
                .orElseGet(() -> search(extents, stored.apply("block"), winner));
    }

    /** A short job ends before the tiles are tried. It leaves its best block, which the next one only has to time. */
    private Autotuner search(long[] extents, StoredShape bestBlock, StoredShape winner) {
        Optional<LaunchShape> known = bestBlock.get().map(shape -> shape.within(extents));
        LaunchShape start = known.orElseGet(() -> shapes.guess(extents));
        Duration compiling =
                resources.tuning == Tuning.EAGER ? Duration.ZERO : shapes.timeToCompileOtherTiles(start, extents);
        Function<LaunchShape, List<LaunchShape>> blocks = best -> shapes.otherBlocks(best, extents);
        List<Phase> phases = List.of(
                known.isPresent()
                        ? new Phase(Duration.ZERO, List::of, _ -> {})
                        : new Phase(Duration.ZERO, blocks, bestBlock::put),
                new Phase(compiling, best -> shapes.otherTiles(best, extents), _ -> {}),
                new Phase(Duration.ZERO, blocks, winner::put));
        return new Autotuner(resources.stopwatch, start, phases);
    }

    private Autotuner fixed(LaunchShape shape) {
        return new Autotuner(resources.stopwatch, shape, List.of());
    }
}
