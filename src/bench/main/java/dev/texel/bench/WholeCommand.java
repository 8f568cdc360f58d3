package dev.texel.bench;

import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.io.Images;
import dev.texel.kernel.Task;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Times {@code texel rotate} from start to exit on a 12-megapixel JPEG, on the CPU, beside ImageMagick. */
record WholeCommand(Path texel, Path scratch) {
    static final String WORK = "command-jpeg-12mp";

    private static final int RUNS = 5;

    List<Figure> measure() {
        String in = photograph().toString();
        String out = scratch.resolve("out.jpg").toString();
        List<String> rotate = List.of(texel.toString(), "rotate", in, out, "--angle", "30", "--device", "cpu");
        List<String> verified = new ArrayList<>(rotate);
        verified.add("--verify");
        ExternalPrograms.run(verified);

        List<Figure> figures = new ArrayList<>(List.of(time("texel-cpu", rotate)));
        if (ExternalPrograms.isOnPath("convert")) {
            figures.add(time("imagemagick", List.of("convert", in, "-distort", "SRT", "30", out)));
        } else {
            System.err.println("ImageMagick is left out: convert is not on the PATH.");
        }
        return figures;
    }

    private static Figure time(String implementation, List<String> command) {
        ExternalPrograms.run(command);
        DoubleStream times = DoubleStream.generate(() -> Trial.wallClock(() -> ExternalPrograms.run(command)));
        return new Figure(WORK, implementation, Figure.median(times.limit(RUNS).toArray()));
    }

    /** Random blotches under a fine grain, which compress about as a photograph does. */
    private Path photograph() {
        Path file = scratch.resolve("in.jpg");
        try (Device device = Device.open("cpu");
                Image picture = Image.of(Format.RGB8, 4000, 3000)) {
            Texture2D blotches = Texture2D.of(Noise.image(device, Format.RGB8, Size.of(250, 188)), Sampler.linear());
            device.run(Task.fill4(
                    picture,
                    (x, y) -> blotches.sample4(x / 16f, y / 16f).plus(Float4.all(Noise.unit(y * 4000 + x) / 16))));
            Images.write(picture, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }
}
