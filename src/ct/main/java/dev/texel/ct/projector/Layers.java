package dev.texel.ct.projector;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.List;
import java.util.function.BiFunction;

/** Packs a batch of an input into a layered texture of floats, with a channel for a view and one for its twin. */
final class Layers {
    /** Every device that has textures takes this many. */
    private static final int MOST_LAYERS = 2048;

    /** A larger batch saves no time. */
    private static final long MOST_BYTES = 1L << 30;

    /** Under a budget, further memory is better spent on a larger chunk, which reads less of the input again. */
    private static final long ENOUGH_BYTES = 1L << 26;

    /** The rest of a chunk's memory is for its sums, and for what the batch is made from. */
    private static final int SHARE_OF_MEMORY = 8;

    private static final Sampler SAMPLER = Sampler.linear().withAddress(Address.BORDER);

    private Layers() {}

    static Format format(int channels) {
        return new Format(Component.FLOAT32, channels);
    }

    /**
     * Returns how many layers of a stack go into each batch, so that all but the last are of one size. Every batch reads
     * and writes the sums, so large sums get large batches.
     */
    static int perBatch(Chunk chunk, Size stack, int channels, Image sums) {
        long usual = chunk.memory() == Long.MAX_VALUE
                ? MOST_BYTES
                : Math.min(chunk.memory() / SHARE_OF_MEMORY, ENOUGH_BYTES);
        long bytes = Math.clamp(sums.byteSize() / SHARE_OF_MEMORY, usual, MOST_BYTES);
        long layerBytes =
                (long) stack.width() * stack.height() * format(channels).pixelBytes();
        int batches = Math.ceilDiv(stack.depth(), Math.clamp(bytes / layerBytes, 1, MOST_LAYERS));
        return Math.ceilDiv(stack.depth(), batches);
    }

    /** Returns a texture with a channel for each offset. Its memory is that of the last batch, if they are alike. */
    static Texture2D pack(
            Chunk chunk, Size size, List<Integer> offsets, BiFunction<Chunk, Integer, Kernel.Float3D> kernels) {
        int channels = offsets.size();
        Operation layers = Operation.of("layers", Header.of(format(channels), size), packing -> {
            Kernel.Float3D first = kernels.apply(packing, offsets.getFirst());
            Kernel.Float3D last = channels == 1 ? first : kernels.apply(packing, offsets.getLast());
            return channels == 1
                    ? (x, y, z) -> Float4.all(first.at(x, y, z))
                    : (x, y, z) -> new Float4(first.at(x, y, z), last.at(x, y, z), 0, 0);
        });
        Image image = chunk.image(layers, 0, Region.of(size));
        return Texture2D.layered(chunk.layered(image), SAMPLER);
    }
}
