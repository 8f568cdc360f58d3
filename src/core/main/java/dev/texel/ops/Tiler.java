package dev.texel.ops;

import dev.texel.data.Image;
import dev.texel.data.memory.Region;
import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.Limits;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import java.util.function.Consumer;

/** Runs an operation in one piece if it can, and otherwise halves the result until each tile fits the device. */
record Tiler(Operation operation, Image result, Limits limits, Consumer<Graph> runner) {
    void run() {
        if (!attempt(Tile.whole(result.size()))) {
            runInTiles(Region.of(result.size()));
        }
    }

    private void runInTiles(Region region) {
        boolean hopeless =
                region.elements() > 1 && region.elements() * result.format().pixelBytes() > limits.memoryBytes();
        if (hopeless || !attempt(Tile.part(region))) {
            region.halves().forEach(this::runInTiles);
        }
    }

    /** Computes a tile and closes it, or returns false if a smaller one must be tried. */
    private boolean attempt(Tile tile) {
        Region region = tile.region();
        boolean smallest = !tile.isWhole() && region.elements() == 1;
        try (tile) {
            Image target = tile.target(result);
            Task task = operation.namedTask(tile, target);
            if (!tile.fits(limits)) {
                if (smallest) {
                    throw new DeviceException(
                            "one pixel of %s needs %,d bytes of input, and that is past the device's limits (%s): use the cpu device"
                                    .formatted(operation, tile.bytes(), limits));
                }
                return false;
            }
            tile.load();
            runner.accept(Graph.of(task));
            if (!tile.isWhole()) {
                result.paste(target, Math.toIntExact(region.x()), region.y(), region.z());
            }
            return true;
        } catch (DeviceMemoryException full) {
            // The limits give all of the memory, but other data and other programs hold some of it.
            if (smallest) {
                throw full;
            }
            return false;
        }
    }
}
