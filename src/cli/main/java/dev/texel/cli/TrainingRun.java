package dev.texel.cli;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.io.Images;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Runs typical commands once, so that the launcher can record their classes in the JVM's ahead-of-time cache. */
public final class TrainingRun {
    private static final List<String> SCRIPT = List.of(
            "rotate ./photo.jpg ./turned.jpg --angle 30",
            "resize ./turned.jpg ./thumbnail.jpg --scale 0.25",
            "resize ./turned.jpg ./small.png --size 64x48",
            "rotate ./small.png ./small.tif --angle 30 --expand --verify",
            "convert ./small.tif ./small.npy --type float32",
            "diff ./small.npy ./small.npy",
            "deskew ./stack.tif ./straight.ome.tif --angle 30 --voxel-size 0.1,0.1,0.4um",
            "affine ./straight.ome.tif ./sheared.tif --matrix=1,0,1.7,0,0,1,0,0,0,0,1,0 --expand --memory 8K",
            "resample ./sheared.tif ./coarse.nii.gz --spacing 0.2",
            "convert ./photo.jpg ./photo.ome.zarr",
            "resize ./photo.ome.zarr ./large.ome.zarr --scale 1.5",
            "info ./coarse.nii.gz",
            "rotate --help");

    private TrainingRun() {}

    /** Runs the commands in a temporary folder. A command that fails only leaves less to record. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("texel-");
        try {
            perform(folder, Terminal.system());
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.toList().reversed()) {
                    Files.delete(file);
                }
            }
        }
    }

    static void perform(Path folder, Terminal terminal) throws IOException {
        try (Image photo = Image.of(Format.RGB8, 256, 192)) {
            photo.write(pixels -> pixels.copyFrom(MemorySegment.ofArray(noise((int) pixels.byteSize()))));
            Images.write(photo, folder.resolve("photo.jpg"));
        }
        try (Image stack = Image.of(Format.GREY16, 16, 16, 8)) {
            Images.write(stack, folder.resolve("stack.tif"));
        }
        for (String line : SCRIPT) {
            Texel.run(
                    terminal,
                    Stream.of(line.split(" "))
                            .map(word ->
                                    word.startsWith("./") ? folder.resolve(word).toString() : word)
                            .toArray(String[]::new));
        }
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(1).nextBytes(bytes);
        return bytes;
    }
}
