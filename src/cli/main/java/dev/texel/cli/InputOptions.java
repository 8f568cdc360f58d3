package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Header;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to take an input, where its file is silent or wrong. */
final class InputOptions {
    /** What the numbers of a picture with a palette are taken for. */
    enum PaletteUse {
        COLOURS,
        INDICES
    }

    @Option(
            names = "--axes",
            paramLabel = "LETTERS",
            order = 30,
            description = "The input's axes, slowest first, as in ZYX or TZCYX. Default: what the file says.")
    @Nullable
    String axes;

    @Option(
            names = "--voxel-size",
            paramLabel = "X,Y,Z",
            order = 31,
            converter = Lengths.Positive.class,
            description = "The input's voxel size, as in 0.1,0.1,0.4um. Bare numbers are in the file's unit; "
                    + "if it has none, in mm where IN or OUT is NIfTI or NRRD, and otherwise in um.")
    @Nullable
    Lengths voxelSize;

    @Option(
            names = "--sequence",
            order = 32,
            description = "Take a folder of numbered files, or several files in natural order, as one input.")
    boolean sequence;

    @Option(
            names = "--image",
            paramLabel = "N",
            order = 33,
            description = "Read one of a file's several images, counted from 0.")
    @Nullable
    Integer image;

    @Option(
            names = "--level",
            paramLabel = "N",
            order = 33,
            description = "Read a smaller level of a Zarr store's pyramid. Default: 0, the full size.")
    int level;

    @Option(
            names = "--alpha",
            paramLabel = "KIND",
            order = 34,
            description = "What the last of 2 or 4 channels means: straight, premultiplied or none. "
                    + "Default: what the file says; none for .npy.")
    @Nullable
    Alpha alpha;

    @Option(
            names = "--palette",
            paramLabel = "USE",
            order = 35,
            description = "Work on a palette's colours, or on its indices. "
                    + "Default: indices where pixels are copied or the table is for display.")
    @Nullable
    PaletteUse palette;

    @Option(
            names = "--strip",
            order = 36,
            description = "Leave out EXIF and other metadata, such as where a photograph was taken.")
    boolean strip;

    /** Throws {@link UsageException} if an option is wrong for any file. */
    void check() {
        UsageException.require(
                voxelSize == null || level <= 0,
                "--voxel-size cannot go with --level, as each level has its own: "
                        + "first convert the store with the full size's --voxel-size, and then read a level of that");
        var _ = UsageException.check(() -> applyTo(FileOptions.defaults()));
    }

    /** Returns the inputs that the operands stand for. */
    List<InputPaths> find(List<Path> operands, Terminal terminal) {
        return sequence
                ? InputPaths.sequences(operands)
                : FolderScan.images(operands, terminal::warn).stream()
                        .map(InputPaths::of)
                        .toList();
    }

    /** @param output where the result goes, which may suggest a unit */
    OpenInput open(InputPaths paths, FileOptions options, Optional<Path> output) throws BadFileException {
        ImageFile file = paths.open(applyTo(options));
        try {
            Header header = voxelSize == null ? file.header() : VoxelSize.apply(voxelSize, file, output);
            if (alpha != null && header.format().channels() % 2 == 0) {
                header = header.withAlpha(alpha);
            }
            return OpenInput.of(file.withHeader(strip ? header.stripped() : header), palette);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    FileOptions applyTo(FileOptions options) {
        FileOptions labelled = (axes == null ? options : options.withAxes(axes)).withLevel(level);
        return image == null ? labelled : labelled.withImage(image);
    }
}
