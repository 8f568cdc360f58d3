package dev.texel.bench;

import dev.texel.data.Doubles;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;

/** Random data, made on the device. The peers use the same hash. */
final class Noise {
    private Noise() {}

    static int hash(int i) {
        int h = i * 0x9e3779b1;
        h = (h ^ (h >>> 15)) * 0x85ebca77;
        return h ^ (h >>> 13);
    }

    /** Returns a number from 0 up to 1. */
    static float unit(int i) {
        return (hash(i) >>> 8) / 0x1p24f;
    }

    static Image image(Device device, Format format, Size size) {
        Image image = Image.of(format, size);
        device.run(Task.fill4(image, (x, y, z) -> {
            int i = 4 * ((z * size.height() + y) * size.width() + x);
            return new Float4(unit(i), unit(i + 1), unit(i + 2), unit(i + 3));
        }));
        return image;
    }

    static Doubles doubles(Device device, int length) {
        Doubles values = Doubles.allocate(length);
        device.run(Task.fill(values, Noise::unit));
        return values;
    }
}
