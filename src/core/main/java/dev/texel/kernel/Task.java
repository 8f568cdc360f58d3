package dev.texel.kernel;

import dev.texel.data.Buffer;
import dev.texel.data.Data;
import dev.texel.data.Doubles;
import dev.texel.data.Elements;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Size;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.launch.Body;
import dev.texel.kernel.launch.Launch;
import dev.texel.kernel.launch.Space;
import java.util.List;
import java.util.Objects;

/**
 * A kernel, what it captures, and the indices at which it runs. Tasks are immutable, and nothing runs until a device
 * is given them.
 *
 * <p>Each index is computed alone, in any order. So no two indices may write one element, and none may read what
 * another writes; a device's {@code verify} reports both. Nor may a task write what it samples through a texture.
 *
 * {@snippet :
 * Image ramp = Image.of(Format.FLOAT, 640, 480);
 * Task task = Task.fill(ramp, (x, y) -> x / 640f).named("ramp");
 * }
 */
public final class Task {
    private final String name;
    private final List<Launch> launches;

    Task(String name, List<Launch> launches) {
        this.name = Objects.requireNonNull(name, "name");
        this.launches = List.copyOf(launches);
    }

    /**
     * Sets every channel of each pixel to the kernel's value, as {@link Image#set(int, int, float)} does. The value is
     * scaled, so in 8 or 16 bits 1 is white. To store counts, use {@code fillInt}: a device refuses a kernel whose
     * integer would be widened to a float, and then scaled or rounded.
     */
    public static Task fill(Image target, Kernel.Float2D kernel) {
        return filling(target, plane(target), kernel, (x, y, _) -> target.set((int) x, y, kernel.at((int) x, y)));
    }

    /** Sets every channel of each voxel to the kernel's value. */
    public static Task fill(Image target, Kernel.Float3D kernel) {
        return filling(
                target, grid(target.size()), kernel, (x, y, z) -> target.set((int) x, y, z, kernel.at((int) x, y, z)));
    }

    /** Sets every channel of each pixel to the kernel's value, unscaled, as {@link Image#setInt(int, int, int)} does. */
    public static Task fillInt(Image target, Kernel.Int2D kernel) {
        return filling(target, plane(target), kernel, (x, y, _) -> target.setInt((int) x, y, kernel.at((int) x, y)));
    }

    /** Sets every channel of each voxel to the kernel's value, unscaled. */
    public static Task fillInt(Image target, Kernel.Int3D kernel) {
        return filling(
                target,
                grid(target.size()),
                kernel,
                (x, y, z) -> target.setInt((int) x, y, z, kernel.at((int) x, y, z)));
    }

    /** Sets each pixel to the kernel's value. */
    public static Task fill4(Image target, Kernel.Pixel2D kernel) {
        return filling(target, plane(target), kernel, (x, y, _) -> target.set((int) x, y, kernel.at((int) x, y)));
    }

    /** Sets each voxel to the kernel's value. */
    public static Task fill4(Image target, Kernel.Pixel3D kernel) {
        return filling(
                target, grid(target.size()), kernel, (x, y, z) -> target.set((int) x, y, z, kernel.at((int) x, y, z)));
    }

    /** Sets each element to the kernel's value. */
    public static Task fill(Ints target, Kernel.Int1D kernel) {
        return filling(target, row(target), kernel, (i, _, _) -> target.set(i, kernel.at((int) i)));
    }

    /** Sets each element to the kernel's value. */
    public static Task fill(Longs target, Kernel.Long1D kernel) {
        return filling(target, row(target), kernel, (i, _, _) -> target.set(i, kernel.at((int) i)));
    }

    /** Sets each element to the kernel's value. */
    public static Task fill(Floats target, Kernel.Float1D kernel) {
        return filling(target, row(target), kernel, (i, _, _) -> target.set(i, kernel.at((int) i)));
    }

    /** Sets each element to the kernel's value. */
    public static Task fill(Doubles target, Kernel.Double1D kernel) {
        return filling(target, row(target), kernel, (i, _, _) -> target.set(i, kernel.at((int) i)));
    }

    /** Sets each element to the kernel's value. */
    public static <T> Task fill(Elements<T> target, Kernel.Element1D<T> kernel) {
        return filling(target, row(target), kernel, (i, _, _) -> target.set(i, kernel.at((int) i)));
    }

    /** Runs a kernel at the indices 0 to {@code count - 1}. It may write anywhere. */
    public static Task forEach(int count, Kernel.Each1D kernel) {
        return each(grid(1, count, 1, 1), kernel, (i, _, _) -> kernel.run((int) i));
    }

    /** Runs a kernel at every index of a plane. */
    public static Task forEach(int width, int height, Kernel.Each2D kernel) {
        return each(grid(2, width, height, 1), kernel, (x, y, _) -> kernel.run((int) x, y));
    }

    /** Runs a kernel at every index of a volume. */
    public static Task forEach(int width, int height, int depth, Kernel.Each3D kernel) {
        return each(grid(3, width, height, depth), kernel, (x, y, z) -> kernel.run((int) x, y, z));
    }

    /** Runs a kernel at the indices 0 to {@code count - 1}, which may be past 2³¹. */
    public static Task forEachLong(long count, Kernel.EachLong kernel) {
        return each(new Space.Range(requireCount(count)), kernel, (i, _, _) -> kernel.run(i));
    }

    /**
     * Runs a method with one nest of up to three {@link Parallel} loops, each iteration as an index: {@code
     * Task.parallel(() -> blur(in, out))}.
     */
    public static Task parallel(Kernel.Loops kernel) {
        return new Task(
                "parallel", List.of(new Launch((_, _, _) -> kernel.run(), new Space.Loops(), kernel.getClass(), null)));
    }

    /** Returns one task that runs these in order, as an operation of several passes does. */
    public static Task sequence(String name, List<Task> tasks) {
        return new Task(
                name, tasks.stream().flatMap(task -> task.launches.stream()).toList());
    }

    /** Returns this task under a name, which errors and reports then use. */
    public Task named(String newName) {
        return new Task(newName, launches);
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    @Override
    public String toString() {
        return name;
    }

    private static Task filling(Data target, Space space, Kernel kernel, Body body) {
        return new Task("fill", List.of(new Launch(body, space, kernel.getClass(), Memory.of(target))));
    }

    private static Task each(Space space, Kernel kernel, Body body) {
        return new Task("forEach", List.of(new Launch(body, space, kernel.getClass(), null)));
    }

    private static Space plane(Image target) {
        if (target.depth() > 1) {
            throw new IllegalArgumentException(target + " is a volume, so its kernel must take (x, y, z)");
        }
        return grid(2, target.width(), target.height(), 1);
    }

    private static Space row(Buffer target) {
        if (target.length() > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(target + " is too long for an int index: use Task.forEachLong");
        }
        return grid(1, (int) target.length(), 1, 1);
    }

    private static Space grid(Size size) {
        return grid(3, size.width(), size.height(), size.depth());
    }

    private static Space grid(int dimensions, int width, int height, int depth) {
        requireCount(Math.min(width, Math.min(height, depth)));
        return new Space.Grid(dimensions, width, height, depth);
    }

    static long requireCount(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("a task's number of indices cannot be negative: " + count);
        }
        return count;
    }
}
