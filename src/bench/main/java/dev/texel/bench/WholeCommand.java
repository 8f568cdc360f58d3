package dev.texel.bench;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.io.Images;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** Times whole jobs, from the start of a process to its exit, beside what a user would run instead. */
record WholeCommand(Path texel, Path peers, Path scratch) {
    static final List<Job> JOBS = List.of(
            new Job("command-jpeg-12mp", "cpu", WholeCommand::onePhotograph),
            new Job("command-zarr", "cpu", (command, work) -> command.toZarr(work, "0.5")),
            new Job("command-zarr-0.4", "cpu", (command, work) -> command.toZarr(work, "0.4")),
            new Job("command-shear-stack", "cuda", WholeCommand::shear),
            new Job("command-reconstruct", "cuda", WholeCommand::reconstruct),
            new Job("command-jpeg-folder", "cuda", WholeCommand::folder));

    private static final int PHOTOGRAPHS = 200;

    record Job(String work, String device, Measurement measurement) {}

    interface Measurement {
        List<Figure> run(WholeCommand command, String work) throws IOException;
    }

    private List<Figure> onePhotograph(String work) throws IOException {
        Path in = photograph();
        Path out = scratch.resolve("out.jpg");
        ExternalPrograms.run(
                words(texel, "rotate", in, out, "--angle", 30, "--device", "cpu", "--verify", "--overwrite"));
        List<Figure> figures = new ArrayList<>();
        figures.add(time(work, "texel-cpu", out, texel, "rotate", in, out, "--angle", 30, "--device", "cpu"));
        if (ExternalPrograms.isOnPath("convert")) {
            figures.add(time(work, "imagemagick", out, "convert", in, "-distort", "SRT", 30, out));
        } else {
            System.err.println("ImageMagick is left out: convert is not on the PATH.");
        }
        return figures;
    }

    /** Converts a plain TIFF of 1 GiB, which is like a camera's, to a store with zstd at level 3, on all cores. */
    private List<Figure> toZarr(String work, String version) throws IOException {
        Path in = scratch.resolve("counts.tif");
        if (!Files.exists(in)) {
            try (Device device = Device.open("cpu")) {
                Images.write(Noise.counts(Size.of(2048, 1024, 256)), in, device);
            }
        }
        Path out = scratch.resolve("out.ome.zarr");
        Path other = scratch.resolve("other.zarr");
        List<Object> convert = List.of(texel, "convert", in, out, "--ome-version", version, "--device", "cpu");
        List<Figure> figures = new ArrayList<>();
        figures.add(time(work, "texel-pyramid", out, convert.toArray()));
        figures.add(time(
                work,
                "texel-cpu",
                out,
                Stream.concat(convert.stream(), Stream.of("--levels", 1)).toArray()));
        ExternalPrograms.run(words(texel, "diff", in, out, "--tolerance", 0, "--device", "cpu"));
        String python = System.getenv().getOrDefault("TEXEL_ZARR_PYTHON", "python3");
        if (!ExternalPrograms.succeeds(words(python, "-c", "import tifffile; from zarr import from_array"))) {
            System.err.println("zarr-python is left out: set TEXEL_ZARR_PYTHON to a Python that has it, and tifffile.");
            return figures;
        }
        figures.add(
                time(work, "zarr-python", other, python, peers.resolve("python/whole.py"), "store", in, other, out));
        ExternalPrograms.run(words(texel, "diff", in, other, "--tolerance", 0, "--device", "cpu"));
        return figures;
    }

    /** Shears a stack of 1.7 GB into one of 6.1 GB. */
    private List<Figure> shear(String work) throws IOException {
        Path in = scratch.resolve("stack.tif");
        try (Device device = Device.open("cpu");
                Image stack = Noise.image(device, Format.GREY16, Size.of(2048, 512, 800))) {
            Images.write(stack, in);
        }
        Path out = scratch.resolve("sheared.tif");
        Path other = scratch.resolve("other.tif");
        String matrix = "--matrix=1,0,0,0,0,1,1.7,0,0,0,1,0";
        Figure onGpu = time(work, "texel", out, texel, "affine", in, out, matrix, "--expand", "--device", "cuda");
        Figure onCpu =
                time(work, "texel-cpu", other, texel, "affine", in, other, matrix, "--expand", "--device", "cpu");
        if (Files.mismatch(out, other) >= 0) {
            throw new IllegalStateException("the GPU and the CPU wrote different files");
        }
        return List.of(
                onGpu,
                onCpu,
                readAndWrite(work, in, other, Files.size(out)),
                time(work, "cp-of-result", other, "cp", out, other),
                time(work, "cupy", other, "python3", peers.resolve("python/whole.py"), "shear", in, other));
    }

    /** Reconstructs the counts of a cone-beam scan of 0.8 GB into 512³ voxels. */
    private List<Figure> reconstruct(String work) throws IOException {
        Path in = scratch.resolve("scan.tif");
        try (Device device = Device.open("cpu")) {
            Images.write(Noise.counts(Size.of(768, 768, 720)), in, device);
        }
        Path out = scratch.resolve("volume.tif");
        Path other = scratch.resolve("streamed.tif");
        String line = "\"$0\" reconstruct \"$1\" \"$2\" --beam cone --source-distance 1000 --detector-distance 2000"
                + " --pixel-size 2 --flat 650 --size 512x512x512 --device cuda";
        // A first run finds no compiled kernel, and under a small budget it launches each of them hundreds of times.
        String firstLine = "TEXEL_OPTS=-Dtexel.cache=off " + line + " --memory 1G";
        Figure usual = time(work, "texel", out, "sh", "-c", line, texel, in, out);
        Figure streamed = time(work, "texel-first-in-1g", other, "sh", "-c", firstLine, texel, in, other);
        if (Files.mismatch(out, other) >= 0) {
            throw new IllegalStateException("two budgets gave different files");
        }
        return List.of(usual, streamed, readAndWrite(work, in, other, Files.size(out)));
    }

    /** Times what no program can leave out: reading an input, and writing so many bytes. */
    private static Figure readAndWrite(String work, Path in, Path out, long bytes) throws IOException {
        String script =
                "dd if=$0 of=/dev/null bs=16M status=none && dd if=/dev/zero of=$1 bs=16M count=$2 iflag=count_bytes status=none";
        return time(work, "read-and-write", out, "sh", "-c", script, in, out, bytes);
    }

    /** Shrinks a folder of photographs to a quarter. */
    private List<Figure> folder(String work) throws IOException {
        Path in = Files.createDirectory(scratch.resolve("photographs"));
        Path first = photograph();
        for (int i = 0; i < PHOTOGRAPHS; i++) {
            Files.copy(first, in.resolve(i + ".jpg"));
        }
        Path out = scratch.resolve("small");
        ExternalPrograms.run(words(
                texel, "resize", first, out + "/", "--scale", 0.25, "--device", "cuda", "--verify", "--overwrite"));
        return List.of(
                time(work, "texel", out, texel, "resize", in, out + "/", "--scale", 0.25, "--device", "cuda"),
                time(work, "texel-cpu", out, texel, "resize", in, out + "/", "--scale", 0.25, "--device", "cpu"),
                time(work, "opencv", out, "python3", peers.resolve("python/whole.py"), "shrink", in, out));
    }

    /** Returns the median of three runs, each with no output there yet. That leaves out a slow first one. */
    private static Figure time(String work, String implementation, Path out, Object... command) throws IOException {
        double[] times = new double[3];
        for (int run = 0; run < times.length; run++) {
            if (Files.exists(out)) {
                PathUtils.delete(out);
            }
            times[run] = Trial.wallClock(() -> ExternalPrograms.run(words(command)));
        }
        return new Figure(work, implementation, Figure.median(times));
    }

    private static List<String> words(Object... command) {
        return Stream.of(command).map(String::valueOf).toList();
    }

    /** Small blotches compress about as a photograph does. */
    private Path photograph() throws IOException {
        Path file = scratch.resolve("in.jpg");
        try (Device device = Device.open("cpu");
                Image picture = Noise.photograph(device, Size.of(4000, 3000), 16)) {
            Images.write(picture, file);
        }
        return file;
    }
}
