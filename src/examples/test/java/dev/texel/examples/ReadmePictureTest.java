package dev.texel.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.io.Images;
import dev.texel.kernel.Maths;
import dev.texel.kernel.Task;
import dev.texel.ops.Difference;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Makes the README's picture with example 7's kernel, and checks that the file is what the kernel gives today. */
class ReadmePictureTest {
    private static final Path FILE = Path.of("docs/ray-cast.png");
    private static final String REWRITE = "texel.rewritePictures";
    private static final int SIDE = 160;
    private static final int VIEWS = 4;

    @Test
    void theReadmeShowsWhatTheKernelGives() throws IOException {
        assumeTrue(Files.isDirectory(Path.of("docs")), "the project's docs are not here");
        Device device = TestDevices.shared("cpu");
        Image made = views(device);
        if (Boolean.getBoolean(REWRITE)) {
            Images.write(made, FILE);
        }
        assertThat(Difference.between(Images.read(FILE), made).summarize(device).differing())
                .as("to renew %s: scripts/test -Dtest=ReadmePictureTest -D%s", FILE, REWRITE)
                .isZero();
    }

    private static Image views(Device device) {
        Image volume = Image.of(Format.FLOAT, SIDE, SIDE, SIDE);
        Image view = Image.of(Format.RGB8, SIDE, SIDE);
        Image all = Image.of(Format.RGB8, VIEWS * SIDE, SIDE);
        device.run(drawGyroid(volume));
        for (int i = 0; i < VIEWS; i++) {
            device.run(Example07RayCast.render(volume, transferTable(), Math.toRadians(15 * i), view));
            all.paste(view, i * SIDE, 0, 0);
        }
        return all;
    }

    /** A ball cut from a gyroid's sheet, which is denser towards the middle. */
    private static Task drawGyroid(Image volume) {
        return Task.fill(volume, (i, j, k) -> {
            float x = (2 * i + 1f) / SIDE - 1;
            float y = (2 * j + 1f) / SIDE - 1;
            float z = (2 * k + 1f) / SIDE - 1;
            float fromSheet = Math.abs(wave(x, y) + wave(y, z) + wave(z, x));
            float radius = (float) Math.sqrt(x * x + y * y + z * z);
            float inside = Math.clamp((0.92f - radius) * 40, 0, 1);
            return inside * Math.clamp(2 - 8 * fromSheet, 0, 1) * (1.2f - radius);
        });
    }

    private static float wave(float a, float b) {
        return Maths.sin(7 * a) * Maths.cos(7 * b);
    }

    private static Image transferTable() {
        Image table = Image.of(Format.FLOAT4, Size.of(5));
        table.set(1, 0, new Float4(0.1f, 0.55f, 1, 1).times(0.025f));
        table.set(2, 0, new Float4(1, 0.3f, 0.45f, 1).times(0.06f));
        table.set(3, 0, new Float4(1, 0.8f, 0.2f, 1).times(0.2f));
        table.set(4, 0, new Float4(1, 1, 0.9f, 1).times(0.4f));
        return table;
    }
}
