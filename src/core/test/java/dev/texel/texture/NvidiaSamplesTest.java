package dev.texel.texture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Bytes;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.Samples;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;

/** The reference outputs of two of NVIDIA's CUDA samples, byte for byte. */
class NvidiaSamplesTest {
    private static final int SIDE = 512;
    private static final Sampler TILED =
            Sampler.linear().withCoordinates(Coordinates.NORMALIZED).withAddress(Address.WRAP);

    @OnEveryDevice
    void simpleTexture(Device device) throws IOException {
        byte[] teapot = pixels("teapot512.pgm");
        Image floats = Image.of(Format.FLOAT, SIDE, SIDE);
        for (int i = 0; i < teapot.length; i++) {
            floats.set(i % SIDE, i / SIDE, (teapot[i] & 0xff) / 255f);
        }
        Texture2D texture = Texture2D.of(floats, TILED);
        float cos = (float) StrictMath.cos(0.5);
        float sin = (float) StrictMath.sin(0.5);
        Bytes out = Bytes.allocate(teapot.length);

        device.run(Task.forEach(SIDE, SIDE, (x, y) -> {
            float u = x - 256f;
            float v = y - 256f;
            float grey = texture.sample((u * cos - v * sin) / SIDE + 0.5f, (v * cos + u * sin) / SIDE + 0.5f);
            out.set((long) y * SIDE + x, (byte) (int) (grey * 255));
        }));

        assertThat(Arrays.mismatch(out.toArray(), pixels("ref_rotated.pgm")))
                .as("first differing pixel")
                .isEqualTo(-1);
    }

    @OnEveryDevice
    void simpleTexture3D(Device device) throws IOException {
        byte[] bucky = read("Bucky.raw");
        Image volume = Image.of(Format.GREY8, 32, 32, 32);
        volume.write(memory -> memory.copyFrom(MemorySegment.ofArray(bucky)));
        Texture3D texture = Texture3D.of(volume, TILED);
        int[] expected = new int[SIDE * SIDE];
        ByteBuffer.wrap(read("ref_texture3D.bin"))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer()
                .get(expected);
        Ints out = Ints.allocate(expected.length);

        device.run(Task.forEach(
                SIDE,
                SIDE,
                (x, y) -> out.set((long) y * SIDE + x, (int) (texture.sample(x / 512f, y / 512f, 0.5f) * 255))));

        assertThat(Arrays.mismatch(out.toArray(), expected))
                .as("first differing pixel")
                .isEqualTo(-1);
    }

    private static byte[] pixels(String pgm) throws IOException {
        byte[] file = read(pgm);
        return Arrays.copyOfRange(file, file.length - SIDE * SIDE, file.length);
    }

    private static byte[] read(String name) throws IOException {
        return Files.readAllBytes(Samples.path("cuda-samples/" + name));
    }
}
