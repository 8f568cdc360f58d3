package dev.texel.bench;

import dev.texel.data.Codec;
import dev.texel.data.Elements;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.ops.Operation;
import dev.texel.ops.Resampling;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;
import dev.texel.texture.Address;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;

/** The trials on pictures and volumes: through the library's operations, and through kernels with plain loads. */
record ImageTrials(Device device, Reading reading) {
    private static final float COS = 0.8660254f;
    private static final float SIN = 0.5f;

    enum Reading {
        TEXTURES,
        LOADS
    }

    Trial rotate(Format format, int side) {
        Image in = picture(format, side);
        float c = (side - 1) / 2f;
        return trial(
                Warp.rotate(in, 30),
                (x, y, _) ->
                        PlainLoads.bilinear(in, c + COS * (x - c) - SIN * (y - c), c + SIN * (x - c) + COS * (y - c)));
    }

    Trial rotateCubic(int side) {
        Image in = picture(Format.FLOAT, side);
        float c = (side - 1) / 2f;
        return trial(
                Warp.rotate(in, 30).withFilter(Resampling.CUBIC),
                (x, y, _) -> Float4.all(
                        PlainLoads.bicubic(in, c + COS * (x - c) - SIN * (y - c), c + SIN * (x - c) + COS * (y - c))));
    }

    /** Doubles a picture's sides. */
    Trial resize(int side) {
        Image in = picture(Format.RGBA8, side / 2);
        return trial(
                Warp.resize(in, Size.of(side, side)),
                (x, y, _) -> PlainLoads.bilinear(in, 0.5f * x - 0.25f, 0.5f * y - 0.25f));
    }

    Trial remap(int side) {
        Image in = picture(Format.RGBA8, side);
        Image mapX = Image.of(Format.FLOAT, side, side);
        Image mapY = Image.like(mapX);
        device.run(Task.fill(mapX, (x, y) -> barrel(x, y, side)), Task.fill(mapY, (x, y) -> barrel(y, x, side)));
        return trial(Warp.remap(in, mapX, mapY), (x, y, _) -> PlainLoads.bilinear(in, mapX.get(x, y), mapY.get(x, y)));
    }

    Trial transpose(int side) {
        Image in = picture(Format.GREY8, side);
        return trial(Warp.transpose(in), (x, y, _) -> in.getInt4(y, x));
    }

    Trial reslice(int side) {
        Image in = Noise.image(device, Format.FLOAT, Size.of(side, side, side));
        float c = (side - 1) / 2f;
        float[] m = {0.866f, -0.5f, 0, 0, 0.47f, 0.814f, -0.342f, 0, 0.171f, 0.296f, 0.94f, 0};
        double[] backwards = new double[m.length];
        for (int i = 0; i < m.length; i++) {
            m[i] = i % 4 < 3 ? m[i] : c * (1 - m[i - 3] - m[i - 2] - m[i - 1]);
            backwards[i] = m[i];
        }
        return trial(
                Warp.transform(in, Transform.affine(backwards).inverse()),
                (x, y, z) -> PlainLoads.trilinear(in, row(m, 0, x, y, z), row(m, 4, x, y, z), row(m, 8, x, y, z)));
    }

    Trial backProject(int side) {
        int angles = 1024;
        Image sinogram = Noise.image(device, Format.FLOAT, Size.of(side, angles));
        Texture2D rows = Texture2D.of(sinogram, Sampler.linear().withAddress(Address.BORDER));
        Elements<Float4> directions = Elements.allocate(Codec.ofFloat4(), angles);
        for (int a = 0; a < angles; a++) {
            directions.set(
                    a,
                    new Float4((float) Math.cos(Math.PI * a / angles), (float) Math.sin(Math.PI * a / angles), 0, 0));
        }
        float c = side / 2f;
        Reading how = reading;
        return Trial.of(device, Task.fill(Image.of(Format.FLOAT, side, side), (x, y) -> {
            float sum = 0;
            for (int a = 0; a < angles; a++) {
                Float4 direction = directions.get(a);
                float u = Math.fma(x + 0.5f - c, direction.x(), Math.fma(y + 0.5f - c, direction.y(), c));
                sum += how == Reading.TEXTURES
                        ? rows.sample(u, a + 0.5f)
                        : PlainLoads.linear(sinogram, u - 0.5f, a, 0).x();
            }
            return sum;
        }));
    }

    private Image picture(Format format, int side) {
        return Noise.image(device, format, Size.of(side, side));
    }

    private Trial trial(Operation operation, Kernel.Pixel3D withLoads) {
        Image out = operation.newImage();
        if (reading == Reading.TEXTURES) {
            return Trial.of(device, operation.into(out));
        }
        return Trial.of(
                device,
                out.depth() > 1 ? Task.fill4(out, withLoads) : Task.fill4(out, (x, y) -> withLoads.at(x, y, 0)));
    }

    private static float row(float[] m, int first, int x, int y, int z) {
        return Math.fma(m[first], x, Math.fma(m[first + 1], y, Math.fma(m[first + 2], z, m[first + 3])));
    }

    private static float barrel(int along, int across, int side) {
        float u = along * 2f / side - 1;
        float v = across * 2f / side - 1;
        return (u * (1 - 0.1f * (u * u + v * v)) + 1) * side / 2;
    }
}
