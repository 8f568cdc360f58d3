package dev.texel.cli;

import dev.texel.io.Compression;
import dev.texel.io.FileOptions;
import dev.texel.ops.ChunkExecutor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that reads and writes pictures and volumes. */
abstract class ImageCommand extends KernelCommand {
    @Mixin
    InputOptions reading = new InputOptions();

    @Mixin
    StoreOptions store = new StoreOptions();

    @Option(
            names = "--compression",
            paramLabel = "KIND",
            order = 40,
            description = "For TIFF, NRRD and Zarr results: none, deflate or, for Zarr, zstd. "
                    + "Default: zstd for Zarr, and otherwise deflate if the input was compressed.")
    @Nullable
    Compression compression;

    @Option(names = "--compress", order = 41, description = "The same as --compression deflate.")
    boolean compress;

    @Option(
            names = "--quality",
            paramLabel = "1..100",
            order = 42,
            description = "For JPEG results. Default: ${DEFAULT-VALUE}.")
    int quality = FileOptions.defaults().jpegQuality();

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            order = 64,
            converter = OptionValues.ByteCount.class,
            description = "The budget for pixels, as in 500M or 4G. Larger work is done in chunks. "
                    + "Default: a quarter of the machine's memory, up to 8G.")
    long memory = ChunkExecutor.onHost().memory();

    @Option(
            names = "--resume",
            order = 61,
            description = "Complete a Zarr result that was cut short, if the input and the options are the same.")
    void setResume(boolean resume) {
        destination.resume = resume;
    }

    @Override
    void checkOptions() {
        reading.check();
        UsageException.require(memory > 0, "--memory must be above 0");
        UsageException.require(
                !compress || compression == null || compression == Compression.DEFLATE,
                "give either --compress or --compression "
                        + String.valueOf(compression).toLowerCase(Locale.ROOT));
    }

    @Override
    final FileOptions fileOptions() {
        FileOptions options = store.applyTo(super.fileOptions().withJpegQuality(quality));
        Compression packing = compress ? Compression.DEFLATE : compression;
        return packing == null ? options : options.withCompression(packing);
    }
}
