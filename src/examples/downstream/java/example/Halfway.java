package example;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.io.Images;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.io.IOException;
import java.nio.file.Path;

/** Samples a ramp halfway between its pixels, through a captured record, and takes the result through a file. */
public final class Halfway {
    private record Shift(float distance) {
        float apply(int x) {
            return x + 0.5f + distance;
        }
    }

    private Halfway() {}

    public static void main(String[] args) throws IOException {
        Image ramp = Image.of(Format.FLOAT, 8, 1);
        Image shifted = Image.like(ramp);
        Texture2D source = Texture2D.of(ramp, Sampler.linear());
        Shift shift = new Shift(0.5f);
        Graph graph = Graph.of(
                Task.fill(ramp, (x, y) -> 2f * x), Task.fill(shifted, (x, y) -> source.sample(shift.apply(x), 0.5f)));
        try (Device device = Device.best()) {
            device.verify(graph).requireWithinBound();
        }

        Path file = Path.of("shifted.tif");
        Images.write(shifted, file);
        float between = Images.read(file).get(3, 0);
        if (between != 7) {
            throw new AssertionError("halfway between 6 and 8 is not " + between);
        }
    }
}
