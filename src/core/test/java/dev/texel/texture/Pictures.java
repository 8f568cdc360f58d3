package dev.texel.texture;

import dev.texel.data.Component;
import dev.texel.data.Data;
import dev.texel.data.Double4;
import dev.texel.data.Doubles;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import java.lang.foreign.MemorySegment;
import java.util.random.RandomGenerator;

/** Images for the tests of textures, and a way to read a few results from a device. */
final class Pictures {
    private Pictures() {}

    /** Returns an image of one channel with these stored numbers, in row-major order. */
    static Image of(Component component, Size size, double... values) {
        Image image = Image.of(new Format(component, 1), size);
        for (int i = 0; i < values.length; i++) {
            image.setDouble(
                    i % size.width(), i / size.width() % size.height(), i / size.width() / size.height(), values[i]);
        }
        return image;
    }

    /** Returns an image of numbers from -100 to 100, as its format stores them. */
    static Image moderate(Format format, Size size, RandomGenerator random) {
        Image image = Image.of(format, size);
        for (int i = 0; i < size.count(); i++) {
            double[] v = random.doubles(4, -100, 100).toArray();
            image.set(
                    i % size.width(),
                    i / size.width() % size.height(),
                    i / size.width() / size.height(),
                    new Double4(v[0], v[1], v[2], v[3]));
        }
        return image;
    }

    /** Fills data, padding included, with random bits: NaNs, denormals and all. */
    static <D extends Data> D randomBits(D data, RandomGenerator random) {
        byte[] bytes = new byte[(int) data.byteSize()];
        random.nextBytes(bytes);
        data.write(memory -> memory.copyFrom(MemorySegment.ofArray(bytes)));
        return data;
    }

    /** Returns what a kernel gives at {@code count} indices. */
    static double[] results(Device device, int count, Kernel.Double1D kernel) {
        Doubles out = Doubles.allocate(count);
        device.run(Task.fill(out, kernel));
        return out.toArray();
    }
}
