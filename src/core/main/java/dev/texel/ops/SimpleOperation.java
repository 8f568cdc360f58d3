package dev.texel.ops;

import dev.texel.data.Header;
import dev.texel.kernel.Kernel;
import java.util.Objects;
import java.util.function.Function;

/** An operation with no options to set. */
final class SimpleOperation extends Operation {
    private final Function<Chunk, Kernel.Pixel3D> kernels;

    SimpleOperation(String name, Header header, Function<Chunk, Kernel.Pixel3D> kernels) {
        super(name, header);
        this.kernels = kernels;
    }

    @Override
    Kernel.Pixel3D kernel(Chunk chunk) {
        return Objects.requireNonNull(
                kernels.apply(chunk), () -> "operation \"%s\" gave null for a kernel".formatted(this));
    }
}
