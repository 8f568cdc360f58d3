package dev.texel.bench;

import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Maths;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * Kernels as a user writes them, with no thought for the hardware. Do not tune them: they measure what the compiler and
 * the runtime make of plain code. {@code kernels.cu} and {@code bilateral.cu} have an expert's versions.
 *
 * <p>Each takes {@code n}, the side of a volume. A picture's side is 16 times as long.
 */
final class UserKernels {
    private static final Sampler BORDER = Sampler.linear().withAddress(Address.BORDER);

    /** How many indices are checked where each reads many values. */
    private static final int CHECKED = 2_000;

    private UserKernels() {}

    static Trial histogram(Device device, int n) {
        Image picture = picture(device, n);
        Ints bins = Ints.allocate(256);
        Task count = Task.forEach(16 * n, 16 * n, (x, y) -> bins.atomicAdd((int) (picture.get(x, y) * 255), 1));
        return Trial.of(device, count).withSample(() -> {
            device.run(Task.fill(bins, _ -> 0), count);
            return OutputSample.exact(bins);
        });
    }

    static Trial sum(Device device, int n) {
        Image picture = picture(device, n);
        Floats total = Floats.allocate(1);
        int side = 16 * n;
        return Trial.of(device, CHECKED, Reduction.SUM.into(total, side * side, i -> picture.get(i % side, i / side)));
    }

    static Trial separable(Device device, int n) {
        Image picture = picture(device, n), across = Image.like(picture), blurred = Image.like(picture);
        Texture2D p = Texture2D.of(picture, Sampler.point()), q = Texture2D.of(across, Sampler.point());
        float[] weights = new float[17];
        Arrays.fill(weights, 1 / 17f);
        return Trial.of(
                        device,
                        CHECKED,
                        Task.fill(across, (x, y) -> {
                            float sum = 0;
                            for (int k = 0; k < 17; k++) sum += weights[k] * p.sample(x + k - 8 + .5f, y + .5f);
                            return sum;
                        }),
                        Task.fill(blurred, (x, y) -> {
                            float sum = 0;
                            for (int k = 0; k < 17; k++) sum += weights[k] * q.sample(x + .5f, y + k - 8 + .5f);
                            return sum;
                        }))
                .withSample(() -> OutputSample.of(device, blurred, 1e-5));
    }

    static Trial bilateral(Device device, int n) {
        Image picture = picture(device, n), blurred = Image.like(picture);
        Texture2D p = Texture2D.of(picture, Sampler.point());
        return Trial.of(device, CHECKED, Task.fill(blurred, (x, y) -> {
                    float centre = p.sample(x + .5f, y + .5f), sum = 0, total = 0;
                    for (int j = -3; j <= 3; j++)
                        for (int i = -3; i <= 3; i++) {
                            float s = p.sample(x + i + .5f, y + j + .5f),
                                    w = Maths.exp(-.1f * (i * i + j * j) - 8 * (s - centre) * (s - centre));
                            sum += w * s;
                            total += w;
                        }
                    return sum / total;
                }))
                .withSample(() -> OutputSample.of(device, blurred, 1e-5));
    }

    /** Two steps of a simulation, each of which reads what the other wrote. */
    static Trial pingPong(Device device, int n) {
        Image volume = volume(device, n), result = volume(device, n);
        Texture3D body = Texture3D.of(volume, BORDER), other = Texture3D.of(result, BORDER);
        Task[] steps = {
            Task.fill(result, (x, y, z) -> body.sample(x + .8f, y + .3f, z + .6f)),
            Task.fill(volume, (x, y, z) -> other.sample(x + .8f, y + .3f, z + .6f))
        };
        return Trial.of(device, steps).withSample(() -> {
            device.run(Noise.into(volume));
            device.run(steps);
            return OutputSample.of(device, volume, 1e-5);
        });
    }

    @SuppressWarnings("NarrowCalculation") // The side is even.
    static Trial rayCast(Device device, int n) {
        Texture3D body = Texture3D.of(volume(device, n), BORDER);
        float c = (n - 1) / 2f;
        Image frame = Image.of(Format.FLOAT, 4 * n, 4 * n);
        return Trial.of(device, CHECKED, Task.fill(frame, (x, y) -> {
                    float u = x / (4f * n) - .5f, v = y / (4f * n) - .5f, light = 0, clear = 1;
                    for (int s = 0; s < n && clear > .01f; s++) {
                        float density = .02f * body.sample(c + u * (n / 2 + s / 2f), c + v * (n / 2 + s / 2f), s + .3f);
                        light += clear * density;
                        clear *= 1 - density;
                    }
                    return light;
                }))
                .withSample(() -> OutputSample.of(device, frame, 2e-5));
    }

    static Trial coneBackProjection(Device device, int n) {
        Image projections = projections(device, n), result = volume(device, n);
        Texture2D shots = Texture2D.layered(projections, BORDER);
        int views = projections.depth();
        float[] cos = around(Math::cos, views), sin = around(Math::sin, views);
        float c = (n - 1) / 2f, d = n * 1000f / 512, mid = projections.width() / 2f;
        return Trial.of(device, CHECKED, Task.fill(result, (x, y, z) -> {
                    float sum = 0;
                    for (int a = 0; a < views; a++) {
                        float w = d / (d + (y - c) * cos[a] - (x - c) * sin[a]);
                        sum += w
                                * w
                                * shots.layer(a)
                                        .sample(mid + w * ((x - c) * cos[a] + (y - c) * sin[a]), mid + w * (z - c));
                    }
                    return sum;
                }))
                .withSample(() -> OutputSample.of(device, result, 0.1));
    }

    static Trial coneForwardProjection(Device device, int n) {
        Texture3D body = Texture3D.of(volume(device, n), BORDER);
        Image projections = projections(device, n);
        float[] cos = around(Math::cos, projections.depth()), sin = around(Math::sin, projections.depth());
        float c = (n - 1) / 2f, mid = projections.width() / 2f;
        return Trial.of(device, CHECKED, Task.fill(projections, (i, j, a) -> {
            float far = 3f * n, u = i + .5f - mid, v = j + .5f - mid;
            float sx = far * sin[a], sy = -far * cos[a], dx = u * cos[a] - sx, dy = u * sin[a] - sy;
            boolean alongX = Math.abs(dx) > Math.abs(dy);
            float step = 1 / (alongX ? dx : dy), t = (-c - (alongX ? sx : sy)) * step, sum = 0;
            float x = n / 2f + sx + t * dx,
                    y = n / 2f + sy + t * dy,
                    z = n / 2f + t * v,
                    ex = dx * step,
                    ey = dy * step,
                    ez = v * step;
            for (int s = 0; s < n; s++) sum += body.sample(Math.fma(s, ex, x), Math.fma(s, ey, y), Math.fma(s, ez, z));
            return sum * (float) Math.sqrt(ex * ex + ey * ey + ez * ez);
        }));
    }

    /**
     * Joseph's method needs only a bilinear fetch in each plane, and only where the ray is inside. One stack of planes
     * stands for the two, across x and across y, that a real projector holds.
     */
    static Trial josephForwardProjection(Device device, int n) {
        Texture2D planes = Texture2D.layered(volume(device, n), BORDER);
        Image projections = projections(device, n);
        float[] cos = around(Math::cos, projections.depth()), sin = around(Math::sin, projections.depth());
        float c = (n - 1) / 2f, mid = projections.width() / 2f;
        return Trial.of(device, CHECKED, Task.fill(projections, (i, j, a) -> {
            float far = 3f * n, u = i + .5f - mid, v = j + .5f - mid;
            float sx = far * sin[a], sy = -far * cos[a], dx = u * cos[a] - sx, dy = u * sin[a] - sy;
            boolean alongX = Math.abs(dx) > Math.abs(dy);
            float step = 1 / (alongX ? dx : dy), t = (-c - (alongX ? sx : sy)) * step, sum = 0;
            float p = n / 2f + (alongX ? sy + t * dy : sx + t * dx),
                    z = n / 2f + t * v,
                    ep = (alongX ? dy : dx) * step,
                    ez = v * step;
            float p0 = (-1 - p) / ep, p1 = (n + 1 - p) / ep, z0 = (-1 - z) / ez, z1 = (n + 1 - z) / ez;
            int first = (int) Math.max(0, Math.max(Math.min(p0, p1), Math.min(z0, z1)));
            int last = (int) Math.min(n, 1 + Math.min(Math.max(p0, p1), Math.max(z0, z1)));
            for (int s = first; s < last; s++) sum += planes.layer(s).sample(Math.fma(s, ep, p), Math.fma(s, ez, z));
            return sum * (float) Math.sqrt(1 + ep * ep + ez * ez);
        }));
    }

    private static Image picture(Device device, int n) {
        return Noise.image(device, Format.FLOAT, Size.of(16 * n, 16 * n));
    }

    private static Image volume(Device device, int n) {
        return Noise.image(device, Format.FLOAT, Size.of(n, n, n));
    }

    private static Image projections(Device device, int n) {
        return Noise.image(device, Format.FLOAT, Size.of(n * 3 / 2, n * 3 / 2, n * 720 / 512));
    }

    /** Returns a function's values at equal steps around a circle. */
    private static float[] around(DoubleUnaryOperator function, int views) {
        float[] values = new float[views];
        for (int a = 0; a < views; a++) {
            values[a] = (float) function.applyAsDouble(2 * Math.PI * a / views);
        }
        return values;
    }
}
