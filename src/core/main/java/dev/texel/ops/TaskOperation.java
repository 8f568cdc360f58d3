package dev.texel.ops;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import java.util.function.BiFunction;

/** An operation that computes many pixels together, and so writes an image instead of giving a kernel for one pixel. */
final class TaskOperation extends Operation {
    private final BiFunction<Chunk, Image, Task> tasks;

    /** Takes what gives the task that writes a chunk to an image of its size. */
    TaskOperation(String name, Header header, BiFunction<Chunk, Image, Task> tasks) {
        super(name, header);
        this.tasks = tasks;
    }

    @Override
    Task task(Chunk chunk, Image target) {
        return tasks.apply(chunk, target);
    }

    @Override
    Kernel.Pixel3D kernel(Chunk chunk) {
        Image result = chunk.scratch(format(), chunk.region().sizeIn(header().size()));
        chunk.runFirst(task(chunk, result).named(toString()));
        return (x, y, z) -> result.getBits4(x, y, z);
    }
}
