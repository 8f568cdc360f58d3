package dev.texel.examples;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;

/** A kernel can loop over an array of textures, or index it at run time, as over any other array. */
final class Example02TextureArray {
    private Example02TextureArray() {}

    static void main() {
        Image total = Image.of(Format.FLOAT, 10, 10);
        try (Device device = Device.best()) {
            device.run(sum(textures(), total));
        }
        Show.numbers("The sum of 1000, 100 x, 10 y, and 1 on the diagonal:", total);
    }

    /** Returns four textures, each of which gives one digit of the sum. */
    static Texture2D[] textures() {
        return new Texture2D[] {
            texture((x, y) -> 1000),
            texture((x, y) -> 100 * x),
            texture((x, y) -> 10 * y),
            texture((x, y) -> x == y ? 1 : 0)
        };
    }

    static Task sum(Texture2D[] textures, Image total) {
        return Task.fill(total, (x, y) -> {
            float sum = 0;
            for (Texture2D texture : textures) {
                sum += texture.sample(x + 0.5f, y + 0.5f);
            }
            return sum;
        });
    }

    private static Texture2D texture(Kernel.Float2D pattern) {
        Image image = Image.of(Format.FLOAT, 10, 10);
        for (int y = 0; y < image.height(); y++) {
            for (int x = 0; x < image.width(); x++) {
                image.set(x, y, pattern.at(x, y));
            }
        }
        return Texture2D.of(image, Sampler.point());
    }
}
