package dev.texel.examples;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.ops.Warp;
import dev.texel.texture.Address;
import dev.texel.texture.ReadMode;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.TextureReference;
import java.util.stream.IntStream;

/**
 * A rotation through a texture reference, as CUDA programs had before version 12, with a trap that is common in them.
 *
 * <p>The kernel leaves out the half texel, so at 180° every fetch lies exactly between two texels. Then the least error
 * in the angle, such as 3.1416 for π, tips the outermost fetches into the border. {@link Warp#rotate} samples at the
 * texels' centres, and copies the pixels at a half turn.
 */
final class Example03TextureReference {
    static final TextureReference<Texture2D> SOURCE =
            TextureReference.of("source", Texture2D.class, Format.GREY8, ReadMode.SCALED);

    private Example03TextureReference() {}

    static void main() {
        Image letter = Image.of(Format.GREY8, 48, 32);
        Image turned = Image.like(letter);

        try (Device device = Device.best()) {
            device.run(drawLetter(letter));
            bind(letter);
            for (int degrees : new int[] {0, 30, 180}) {
                device.run(rotate(turned, Math.toRadians(degrees)));
                Show.picture("Turned by " + degrees + " degrees:", turned);
            }
            device.run(rotate(turned, 3.1416));
            Show.picture("Turned by 3.1416 radians, " + blackPixels(turned) + " pixels are lost:", turned);
            SOURCE.unbind();

            IO.println(
                    "Warp.rotate loses " + blackPixels(Warp.rotate(letter, 180).run(device)) + ".");
        }
    }

    static void bind(Image image) {
        SOURCE.bind(Texture2D.of(image, Sampler.point().withAddress(Address.BORDER)));
    }

    /** Turns whatever is bound when the task runs, counter-clockwise. */
    static Task rotate(Image out, double radians) {
        float cos = (float) Math.cos(radians);
        float sin = (float) Math.sin(radians);
        float centreX = (out.width() - 1) / 2f;
        float centreY = (out.height() - 1) / 2f;
        return Task.fill(out, (x, y) -> {
            float dx = x - centreX;
            float dy = y - centreY;
            return SOURCE.get().sample(centreX + (cos * dx - sin * dy), centreY + (sin * dx + cos * dy));
        });
    }

    /** Draws a white L on grey, so that only the border is black. */
    static Task drawLetter(Image image) {
        return Task.fill(image, (x, y) -> x >= 14 && x < 34 && y >= 6 && y < 26 && (x < 20 || y >= 20) ? 1 : 0.3f);
    }

    static long blackPixels(Image image) {
        return IntStream.range(0, image.width() * image.height())
                .filter(i -> image.getInt(i % image.width(), i / image.width()) == 0)
                .count();
    }
}
