package dev.texel.ops.chunk;

import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Runs an operation in one piece if it can, and otherwise halves the result until each chunk fits the device.
 *
 * @param name the operation's, for messages
 * @param tasks makes the task that fills an image with one chunk of the result
 */
public record ChunkExecutor(
        String name, BiFunction<Chunk, Image, Task> tasks, Image result, Limits limits, Consumer<Graph> runner) {
    public void run() {
        if (!attempt(Chunk.whole(result.size()))) {
            runInChunks(Region.of(result.size()));
        }
    }

    private void runInChunks(Region region) {
        boolean surelyTooLarge =
                region.count() > 1 && region.count() * result.format().pixelBytes() > limits.memoryBytes();
        if (surelyTooLarge || !attempt(Chunk.part(region))) {
            halves(region).forEach(this::runInChunks);
        }
    }

    private static java.util.List<Region> halves(Region r) {
        int longest = Math.max(r.width(), Math.max(r.height(), r.depth()));
        int z = r.depth() == longest ? longest / 2 : 0;
        int y = z == 0 && r.height() == longest ? longest / 2 : 0;
        int x = y + z == 0 ? longest / 2 : 0;
        return java.util.List.of(
                new Region(r.x(), r.y(), r.z(), x > 0 ? x : r.width(), y > 0 ? y : r.height(), z > 0 ? z : r.depth()),
                new Region(r.x() + x, r.y() + y, r.z() + z, r.width() - x, r.height() - y, r.depth() - z));
    }

    /** Computes a chunk and closes it, or returns false if a smaller one must be tried. */
    private boolean attempt(Chunk chunk) {
        Region region = chunk.region();
        boolean smallest = !chunk.isWhole() && region.count() == 1;
        try (chunk) {
            Image target = chunk.target(result);
            Task task = tasks.apply(chunk, target);
            if (!chunk.fits(limits)) {
                if (smallest) {
                    throw new DeviceException(
                            "one pixel of %s needs %,d bytes of input, and that is past the device's limits (%s): use the cpu device"
                                    .formatted(name, chunk.bytes(), limits));
                }
                return false;
            }
            chunk.load();
            runner.accept(Graph.of(task));
            if (!chunk.isWhole()) {
                result.paste(target, Math.toIntExact(region.x()), region.y(), region.z());
            }
            return true;
        } catch (DeviceMemoryException full) {
            // A chunk within the limits can still fail, since other data and other programs hold some of the memory.
            if (smallest) {
                throw full;
            }
            return false;
        }
    }
}
