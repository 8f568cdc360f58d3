package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.Images;
import dev.texel.io.Picture;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that reads and writes pictures and volumes. */
abstract class ImageCommand extends KernelCommand {
    @Option(
            names = "--alpha",
            paramLabel = "KIND",
            order = 60,
            description = "What the last of 2 or 4 channels means: straight, premultiplied or none. "
                    + "Default: what the file says; none for .npy.")
    @Nullable
    Alpha alpha;

    @Option(
            names = "--quality",
            paramLabel = "1..100",
            order = 61,
            description = "For JPEG results. Default: ${DEFAULT-VALUE}.")
    int quality = FileOptions.defaults().jpegQuality();

    @Override
    final FileOptions fileOptions() {
        return super.fileOptions().withJpegQuality(quality);
    }

    final Picture read(CommandContext context, Path file) throws BadFileException {
        Picture picture = Images.readPicture(file, context.files());
        return alpha == null || picture.image().format().channels() % 2 == 1 ? picture : picture.withAlpha(alpha);
    }
}
