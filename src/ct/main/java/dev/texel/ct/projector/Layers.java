package dev.texel.ct.projector;

import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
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
        long bytes = Math.min(Math.max(chunk.memory(), sums.byteSize()) / SHARE_OF_MEMORY, MOST_BYTES);
        long layerBytes =
                (long) stack.width() * stack.height() * format(channels).pixelBytes();
        int batches = Math.ceilDiv(stack.depth(), Math.clamp(bytes / layerBytes, 1, MOST_LAYERS));
        return Math.ceilDiv(stack.depth(), batches);
    }

    /** Returns the calibrated values of a part of an input. */
    static Kernel.Float3D values(Chunk chunk, Source input, int frame, Region part) {
        Chunk.Reader pixels = chunk.pixels(input, frame, part);
        Calibration calibration = input.header().calibration();
        float scale = (float) calibration.scale();
        float offset = (float) calibration.offset();
        return (x, y, z) -> Math.fma((float) pixels.getDouble4(x, y, z).x(), scale, offset);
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
