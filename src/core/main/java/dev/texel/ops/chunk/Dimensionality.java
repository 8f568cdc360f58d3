package dev.texel.ops.chunk;

import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;

/**
 * Whether an image has a z axis. Kernels are written once, for volumes; for a picture z is the constant 0, so the
 * compiler removes the work on it.
 */
public enum Dimensionality {
    PLANE,
    VOLUME;

    public static Dimensionality of(Size size) {
        return size.dimensions() == 3 ? VOLUME : PLANE;
    }

    /** Returns the task that fills a picture or a volume from one kernel. */
    public static Task fill(Image target, Kernel.Pixel3D kernel) {
        return switch (of(target.size())) {
            case PLANE -> Task.fill4(target, (x, y) -> kernel.at(x, y, 0));
            case VOLUME -> Task.fill4(target, kernel);
        };
    }

    /** Returns a size with the dimensions of another. A row that gains height becomes a picture. */
    public static Size sizeLike(Size other, int width, int height, int depth) {
        return new Size(Math.max(other.dimensions(), height > 1 ? 2 : 1), width, height, depth);
    }
}
