package dev.texel.examples;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Maths;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture1D;
import dev.texel.texture.Texture2D;
import java.util.List;

/**
 * Computed tomography in three tasks: scan a phantom with parallel rays, sharpen each view with a ramp filter, and
 * smear the views back across the slice. Each task's output is the next one's texture, and stays on the device.
 */
final class Example08BackProjection {
    static final int SIDE = 64;
    static final int VIEWS = 128;

    /** The angle from one view to the next. */
    static final float STEP = (float) (Math.PI / VIEWS);

    /** A skull, the brain inside it, a hollow and a growth. Densities add up where discs overlap. */
    static final List<Disc> PHANTOM = List.of(
            new Disc(0, 0, 30, 1), new Disc(0, 0, 26, -0.6f), new Disc(-10, -6, 9, -0.4f), new Disc(10, 9, 7, 0.3f));

    /** A disc, in pixels from the slice's centre. */
    record Disc(float x, float y, float radius, float density) {
        /** Returns how much of a ray it absorbs, if the ray passes the slice's centre at this distance. */
        float absorbed(float cos, float sin, float distance) {
            float miss = distance - (x * cos + y * sin);
            return 2 * density * (float) Math.sqrt(Math.max(0, radius * radius - miss * miss));
        }
    }

    private Example08BackProjection() {}

    static void main() {
        Image slice = Image.of(Format.FLOAT, SIDE, SIDE);
        try (Device device = Device.best()) {
            device.run(reconstruct(slice));
        }
        Show.picture("The phantom, from " + VIEWS + " views:", slice);
    }

    static Graph reconstruct(Image slice) {
        Image sinogram = Image.of(Format.FLOAT, 3 * SIDE / 2, VIEWS); // a row for each view, as wide as the diagonal
        Image filtered = Image.like(sinogram);
        sinogram.markScratch();
        filtered.markScratch();
        return Graph.of(scan(sinogram), rampFilter(sinogram, filtered), backProject(filtered, slice));
    }

    private static Task scan(Image sinogram) {
        return Task.fill(sinogram, (bin, view) -> {
            float distance = bin + 0.5f - sinogram.width() / 2f;
            float sum = 0;
            for (int i = 0; i < PHANTOM.size(); i++) {
                sum += PHANTOM.get(i).absorbed(Maths.cos(view * STEP), Maths.sin(view * STEP), distance);
            }
            return sum;
        });
    }

    /** Convolves each row with the Ram-Lak filter, which is 1/4 at 0, and -1/(πn)² at each odd n. */
    private static Task rampFilter(Image sinogram, Image filtered) {
        Texture2D rows = Texture2D.of(sinogram, Sampler.point().withAddress(Address.BORDER));
        return Task.fill(filtered, (bin, view) -> {
            float x = bin + 0.5f;
            float y = view + 0.5f;
            float sum = rows.sample(x, y) / 4;
            for (int n = 1; n < sinogram.width(); n += 2) {
                sum -= (rows.sample(x - n, y) + rows.sample(x + n, y)) / ((float) (Math.PI * Math.PI) * n * n);
            }
            return sum;
        });
    }

    private static Task backProject(Image filtered, Image slice) {
        Texture1D views = Texture1D.layered(filtered, Sampler.linear().withAddress(Address.BORDER));
        float[] cos = new float[VIEWS];
        float[] sin = new float[VIEWS];
        for (int view = 0; view < VIEWS; view++) {
            cos[view] = Maths.cos(view * STEP);
            sin[view] = Maths.sin(view * STEP);
        }
        return Task.fill(slice, (x, y) -> {
            float dx = x + 0.5f - slice.width() / 2f;
            float dy = y + 0.5f - slice.height() / 2f;
            float sum = 0;
            for (int view = 0; view < filtered.height(); view++) {
                sum += views.layer(view).sample(filtered.width() / 2f + dx * cos[view] + dy * sin[view]);
            }
            return sum * STEP;
        });
    }
}
