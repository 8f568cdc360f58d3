package dev.texel.examples;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.MemorySegment;
import java.util.Random;

/**
 * A transposition reads down columns, which is slow in linear memory. A texture's cache holds neighbours in both
 * directions, so the obvious kernel needs no tiles.
 */
final class Example05Transpose {
    static final int WIDTH = 1920;
    static final int HEIGHT = 1200;

    private Example05Transpose() {}

    static void main() {
        byte[] pixels = new byte[WIDTH * HEIGHT];
        new Random(1).nextBytes(pixels);
        Image wide = Image.copyOf(Format.GREY8, Size.of(WIDTH, HEIGHT), MemorySegment.ofArray(pixels));
        Image tall = Image.of(Format.GREY8, HEIGHT, WIDTH);

        try (Device device = Device.best()) {
            Graph graph = Graph.of(transpose(wide, tall));
            device.run(graph); // compiles and uploads
            System.out.printf("%s took %.3f ms.%n", device, device.time(graph).toNanos() / 1e6);
        }
        IO.println(wrongPixels(pixels, tall) + " of " + pixels.length + " pixels differ from a plain loop's.");
    }

    static Task transpose(Image in, Image out) {
        Texture2D texture = Texture2D.of(in, Sampler.point());
        return Task.fill(out, (x, y) -> texture.sample(y + 0.5f, x + 0.5f));
    }

    static int wrongPixels(byte[] original, Image transposed) {
        int wrong = 0;
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                if (transposed.getInt(y, x) != Byte.toUnsignedInt(original[y * WIDTH + x])) {
                    wrong++;
                }
            }
        }
        return wrong;
    }
}
