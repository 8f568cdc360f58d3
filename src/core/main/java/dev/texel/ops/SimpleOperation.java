package dev.texel.ops;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import java.util.function.Function;

/** An operation with no options to set, which is one kernel. */
final class SimpleOperation extends Operation {
    private final Function<Chunk, Kernel.Pixel3D> kernel;

    SimpleOperation(String name, Format format, Size size, Function<Chunk, Kernel.Pixel3D> kernel) {
        super(name, format, size);
        this.kernel = kernel;
    }

    @Override
    Task task(Chunk chunk, Image target) {
        return Dimensionality.fill(target, kernel.apply(chunk));
    }
}
