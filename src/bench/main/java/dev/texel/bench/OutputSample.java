package dev.texel.bench;

import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A few values of an output, from scattered places. The CUDA peers sample the same places, in {@code peer.cuh}.
 *
 * @param tolerance how far a peer's values may lie from these, since it rounds in its own way
 */
record OutputSample(List<Double> values, double tolerance) {
    static final OutputSample NONE = new OutputSample(List.of(), 0);

    private static final int PLACES = 64;

    /** Samples an image's first channel on the device, which spares a download. */
    static OutputSample of(Device device, Image image, double tolerance) {
        int width = image.width();
        int height = image.height();
        int pixels = width * height * image.depth();
        Floats values = Floats.allocate(PLACES);
        device.run(Task.fill(values, k -> {
            int i = place(k, pixels);
            return image.get(i % width, i / width % height, i / width / height);
        }));
        return new OutputSample(
                IntStream.range(0, PLACES).mapToObj(k -> (double) values.get(k)).toList(), tolerance);
    }

    static OutputSample exact(Ints counts) {
        return new OutputSample(
                IntStream.range(0, PLACES)
                        .mapToObj(k -> (double) counts.get(place(k, (int) counts.length())))
                        .toList(),
                0);
    }

    private static int place(int k, int count) {
        return (Noise.hash(k + 1) >>> 1) % count;
    }

    /** Describes the first of a peer's values that is too far from this sample's. Either may have no values. */
    Optional<String> mismatch(OutputSample peer) {
        return IntStream.range(0, Math.min(values.size(), peer.values.size()))
                .filter(k -> !(Math.abs(values.get(k) - peer.values.get(k)) <= tolerance))
                .mapToObj(k -> "sample %d is %s, but Texel's is %s".formatted(k, peer.values.get(k), values.get(k)))
                .findFirst();
    }
}
