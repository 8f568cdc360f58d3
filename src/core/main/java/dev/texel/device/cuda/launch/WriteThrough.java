package dev.texel.device.cuda.launch;

import dev.texel.compiler.ptx.ArgumentBlock;
import dev.texel.compiler.ptx.Surface;
import dev.texel.device.cuda.driver.LaunchMode;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.texture.TextureRegistry;
import dev.texel.device.cuda.texture.TextureResource;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Gives a task's launches the {@linkplain Surface surfaces} of the arrays that they can keep up to date. */
final class WriteThrough {
    private final TextureRegistry textures;
    private final ArgumentBlock block;
    private final GridLauncher grid;
    private final IntFunction<CudaCopy> memories;
    private final int[] slots;
    private final @Nullable TextureResource[] arrays;

    WriteThrough(TextureRegistry textures, ArgumentBlock block, GridLauncher grid, IntFunction<CudaCopy> memories) {
        this.textures = textures;
        this.block = block;
        this.grid = grid;
        this.memories = memories;
        this.slots = block.surfaces().stream().mapToInt(Integer::intValue).toArray();
        this.arrays = new TextureResource[slots.length];
    }

    /** A captured launch gets none, since it may be replayed when an array is stale or gone. */
    void setSurfaces(LaunchMode mode) {
        for (int i = 0; i < slots.length; i++) {
            TextureResource array = mode == LaunchMode.LIVE ? textures.arrayToWrite(memories.apply(slots[i])) : null;
            arrays[i] = array;
            grid.set(block.surface(slots[i], Surface.VOLUME), 0);
            grid.set(block.surface(slots[i], Surface.LAYERS), 0);
            if (array != null) {
                grid.set(block.surface(slots[i], array.surfaceKind()), array.surface(textures.stamp()));
            }
        }
    }

    /** Notes that all of the launch has been queued. */
    void markWritten() {
        for (TextureResource array : arrays) {
            if (array != null) {
                array.markWrittenThrough();
            }
        }
    }
}
