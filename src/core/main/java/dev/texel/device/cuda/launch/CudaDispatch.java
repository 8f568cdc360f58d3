package dev.texel.device.cuda.launch;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ptx.ArgumentBlock;
import dev.texel.compiler.ptx.ArgumentBlock.MemoryField;
import dev.texel.compiler.ptx.PtxPrinter;
import dev.texel.device.cuda.driver.LaunchMode;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.memory.PitchedMemory;
import dev.texel.device.cuda.texture.TextureBinding;
import dev.texel.device.spi.Dispatch;
import dev.texel.device.spi.LaunchShape;
import dev.texel.device.spi.ShapeHeuristics;
import dev.texel.texture.unit.View;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Launches one task. When nothing but the values has changed, that takes one call to the driver and no allocation. */
final class CudaDispatch extends Dispatch<CudaCopy> {
    private final LaunchResources resources;
    private final CudaExecutable executable;
    private final String task;
    private final ArgumentBlock block;
    private final GridLauncher grid;
    private final @Nullable TextureBinding[] bindings;

    private final WriteThrough arrays;
    private final int[] binCounts;
    private @Nullable Autotuner tuner;
    private long sizeClass;
    private @Nullable LaunchShape shape;
    private int widestStore;

    CudaDispatch(LaunchResources resources, CudaExecutable executable, String task, Arguments arguments) {
        super(resources.device, task, executable.program, arguments);
        this.resources = resources;
        this.executable = executable;
        this.task = task;
        this.block = executable.block;
        this.grid = new GridLauncher(resources, block, executable.planner.forTask(), arguments);
        this.bindings = new TextureBinding[program.textures().size()];
        this.arrays = new WriteThrough(resources.textures, block, grid, this::memory);
        this.binCounts = new int[program.memories().size()];
    }

    @Override
    protected void submit(int failureRecord) {
        try {
            submit(failureRecord, resources.context.launchMode());
        } finally {
            resources.textures.nextLaunch();
        }
    }

    private void submit(int failureRecord, LaunchMode mode) {
        Autotuner current = tuner();
        LaunchShape next = mode == LaunchMode.LIVE ? current.next() : current.best();
        load(next, setMemories());
        if (mode == LaunchMode.CAPTURED) {
            executable.markCaptured();
        }
        setTextures(mode);
        arrays.setSurfaces(mode);
        for (int slot = 0; slot < block.scalars(); slot++) {
            grid.set(block.scalar(slot), arguments.scalars()[slot]);
        }
        if (failureRecord >= 0) {
            long record = mode == LaunchMode.CAPTURED
                    ? resources.records.forReplays(task, program.sites())
                    : resources.records.address(failureRecord);
            grid.set(ArgumentBlock.FAILURE_RECORD, record);
        }
        if (block.spills()) {
            grid.spill(resources.spillBuffer.atLeast(block.bytes()), mode);
        }
        if (mode == LaunchMode.LIVE && current.wantsTime()) {
            current.time(() -> grid.launch(mode));
        } else if (mode != LaunchMode.REHEARSED) {
            grid.launch(mode);
        }
        arrays.markWritten();
    }

    private Autotuner tuner() {
        long size = ShapeHeuristics.sizeClass(arguments.extents());
        if (tuner == null || size != sizeClass) {
            tuner = executable.tuner(arguments.extents());
            sizeClass = size;
            shape = null;
        }
        return tuner;
    }

    private void load(LaunchShape next, int widest) {
        if (executable.countBins(arguments, binCounts) || !next.equals(shape) || widest != widestStore) {
            shape = null;
            PrivateBins bins = executable.bins(binCounts, next, arguments.extents());
            grid.setKernel(executable.kernel(next, widest, bins), next, bins == null ? Tile.ONE : bins.repeats());
            shape = next;
            widestStore = widest;
        }
    }

    /**
     * Sets the arguments of the memory slots, and returns the widest vector access that their alignment allows. Only
     * memory that is written, or whose elements have several words, is accessed with vectors.
     */
    private int setMemories() {
        int widest = PtxPrinter.WIDEST_STORE;
        for (int slot = 0; slot < block.memories(); slot++) {
            PitchedMemory region = memory(slot).pitched();
            grid.set(block.memory(slot, MemoryField.ADDRESS), region.address());
            grid.set(block.memory(slot, MemoryField.ROW_PITCH), region.pitch());
            grid.set(block.memory(slot, MemoryField.SLICE_PITCH), region.slicePitch());
            Program.MemorySlot use = program.memories().get(slot);
            if (use.written() || use.elementBytes() > Integer.BYTES) {
                widest = Math.min(widest, memory(slot).widestStore());
            }
        }
        return widest;
    }

    private void setTextures(LaunchMode mode) {
        long stamp = resources.textures.stamp();
        for (int slot = 0; slot < bindings.length; slot++) {
            TextureBinding binding = bindings[slot];
            if (binding == null || !isCurrent(binding, slot)) {
                binding = bind(slot);
                bindings[slot] = binding;
            }
            grid.set(block.texture(slot), binding.handle(stamp, mode));
            if (block.margins()) {
                grid.set(block.margin(slot), binding.margin());
            }
        }
    }

    private boolean isCurrent(TextureBinding binding, int slot) {
        View view = arguments.textures()[slot];
        boolean current = binding.isOf(view);
        for (int level = 0; current && level < view.levelCount(); level++) {
            current = binding.level(level).equals(level(slot, level));
        }
        return current;
    }

    private TextureBinding bind(int slot) {
        View view = arguments.textures()[slot];
        List<CudaCopy> levels = IntStream.range(0, view.levelCount())
                .mapToObj(level -> level(slot, level))
                .toList();
        return new TextureBinding(resources.textures, view, levels, executable.gathersFrom(slot));
    }
}
