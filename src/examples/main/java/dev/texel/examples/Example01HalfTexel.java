package dev.texel.examples;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;

/**
 * The centre of texel i is at i + 0.5. A linear filter gives back the texel there, and nowhere else: without the half,
 * each fetch lands on a corner, and averages four texels or the border.
 */
final class Example01HalfTexel {
    private Example01HalfTexel() {}

    static void main() {
        Image ramp = Image.of(Format.FLOAT, 10, 10);
        Image copied = Image.like(ramp);
        Image smeared = Image.like(ramp);

        try (Device device = Device.best()) {
            device.run(fillRamp(ramp), copy(ramp, copied, 0.5f), copy(ramp, smeared, 0));
        }
        Show.numbers("At (x + 0.5, y + 0.5), a copy:", copied);
        Show.numbers("At (x, y), moved by half a texel and mixed with the border:", smeared);
    }

    static Task fillRamp(Image ramp) {
        return Task.fill(ramp, (x, y) -> x + ramp.width() * y);
    }

    static Task copy(Image in, Image out, float offset) {
        Texture2D texture = Texture2D.of(in, Sampler.linear().withAddress(Address.BORDER));
        return Task.fill(out, (x, y) -> texture.sample(x + offset, y + offset));
    }
}
