package dev.texel.bench;

import dev.texel.data.Doubles;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.ops.Operation;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;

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

    /** The image goes when its device closes, which spares a download. */
    static Image image(Device device, Format format, Size size) {
        Image image = Image.of(format, size);
        image.markScratch();
        device.run(into(image));
        return image;
    }

    static Task into(Image image) {
        int width = image.width();
        int height = image.height();
        return Task.fill4(image, (x, y, z) -> {
            int i = 4 * ((z * height + y) * width + x);
            return new Float4(unit(i), unit(i + 1), unit(i + 2), unit(i + 3));
        });
    }

    /** Returns blotches of random colour under a fine grain. As in a photograph, neighbours have like colours. */
    static Image photograph(Device device, Size size, int blotchSide) {
        Size coarse = Size.of(Math.ceilDiv(size.width(), blotchSide), Math.ceilDiv(size.height(), blotchSide));
        Texture2D blotches = Texture2D.of(image(device, Format.RGB8, coarse), Sampler.linear());
        Image picture = Image.of(Format.RGB8, size);
        float scale = 1f / blotchSide;
        int width = size.width();
        device.run(Task.fill4(
                picture, (x, y) -> blotches.sample4(x * scale, y * scale).plus(Float4.all(unit(y * width + x) / 16))));
        return picture;
    }

    /** Returns a camera's counts: an offset, soft bands of light, and noise. They pack to about a half. */
    static Operation counts(Size size) {
        int width = size.width();
        int height = size.height();
        return Operation.of("counts", Header.of(Format.GREY16, size), chunk -> {
            int left = chunk.region().x();
            int top = chunk.region().y();
            int front = chunk.region().z();
            return (x, y, z) -> {
                int noise = hash(((front + z) * height + top + y) * width + left + x);
                int light = Math.abs((left + x + 2 * (top + y) + 3 * (front + z)) % 1024 - 512);
                return Int4.all(100 + light + (noise & 15) + (noise >> 8 & 15));
            };
        });
    }

    static Doubles doubles(Device device, int length) {
        Doubles values = Doubles.allocate(length);
        device.run(Task.fill(values, Noise::unit));
        return values;
    }
}
