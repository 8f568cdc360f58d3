package dev.texel.examples;

import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture1D;
import dev.texel.texture.Texture3D;

/**
 * Volume rendering takes two fetches for each step of a ray: a trilinear one for the density, and one in a table that
 * gives that density's colour and opacity.
 */
final class Example07RayCast {
    private static final int SIDE = 48;

    private Example07RayCast() {}

    static void main() {
        Image volume = Image.of(Format.FLOAT, SIDE, SIDE, SIDE);
        Image view = Image.of(Format.FLOAT4, SIDE, SIDE);

        try (Device device = Device.best()) {
            device.run(drawRingInFog(volume));
            for (int degrees : new int[] {0, 60}) {
                device.run(render(volume, transferTable(), Math.toRadians(degrees), view));
                Show.picture("A ring in a ball of fog, from " + degrees + " degrees:", view);
            }
        }
    }

    /** Returns what one step adds at the densities 0, 0.5 and 1. The colours are multiplied by their opacity. */
    static Image transferTable() {
        Image table = Image.of(Format.FLOAT4, Size.of(3));
        table.set(1, 0, new Float4(0.4f, 0.6f, 1, 1).times(0.02f));
        table.set(2, 0, new Float4(1, 0.8f, 0.3f, 1).times(0.25f));
        return table;
    }

    /** Casts a ray from each pixel through a cubic volume, in a direction that turns from z about the y axis. */
    static Task render(Image volume, Image table, double radians, Image view) {
        Texture3D densities = Texture3D.of(volume, Sampler.linear().withAddress(Address.BORDER));
        Texture1D transfer = Texture1D.of(table, Sampler.linear());
        float cos = (float) Math.cos(radians);
        float sin = (float) Math.sin(radians);
        float centre = volume.width() / 2f;

        return Task.fill4(view, (x, y) -> {
            float across = x + 0.5f - centre;
            Float4 light = Float4.ZERO;
            for (int step = 0; step < volume.depth(); step++) {
                float along = step + 0.5f - centre;
                float density = densities.sample(
                        centre + (cos * across + sin * along), y + 0.5f, centre + (cos * along - sin * across));
                Float4 glow = transfer.sample4(0.5f + density * (table.width() - 1));
                light = light.plus(glow.times(1 - light.w())); // what lies in front hides part of it
            }
            return light;
        });
    }

    static Task drawRingInFog(Image volume) {
        float radius = volume.width() / 2f;
        return Task.fill(volume, (i, j, k) -> {
            float x = (i + 0.5f) / radius - 1;
            float y = (j + 0.5f) / radius - 1;
            float z = (k + 0.5f) / radius - 1;
            float fromRing = (float) Math.sqrt(x * x + y * y) - 0.55f;
            if (fromRing * fromRing + z * z < 0.02f) {
                return 1;
            }
            return x * x + y * y + z * z < 0.9f ? 0.5f : 0;
        });
    }
}
