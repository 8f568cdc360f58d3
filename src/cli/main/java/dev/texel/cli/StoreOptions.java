package dev.texel.cli;

import dev.texel.data.Size;
import dev.texel.io.FileOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that lay out a Zarr result. */
final class StoreOptions {
    @Option(
            names = "--chunk",
            paramLabel = "WxHxD",
            order = 43,
            converter = ChunkSize.class,
            description = "For Zarr results: the chunks' size, or one number for all sides. "
                    + "Default: 128x128x32, or 512x512 for pictures.")
    @Nullable
    Size chunk;

    @Option(
            names = "--levels",
            paramLabel = "N",
            order = 44,
            description = "For Zarr results: the most levels of the pyramid. Default: down to 256 pixels across.")
    @Nullable
    Integer levels;

    @Option(
            names = "--compression-level",
            paramLabel = "N",
            order = 45,
            description = "For Zarr results: 1 to 22 for zstd, or 1 to 9 for deflate. Default: 3.")
    @Nullable
    Integer compressionLevel;

    @Option(
            names = "--ome-version",
            paramLabel = "V",
            order = 46,
            description = "For Zarr results: 0.5, in shards, or 0.4. Default: ${DEFAULT-VALUE}.")
    String version = "0.5";

    FileOptions applyTo(FileOptions given) {
        UsageException.require(version.matches("0\\.[45]"), "--ome-version must be 0.5 or 0.4, not " + version);
        FileOptions options = given.withStoreVersion(version);
        options = chunk == null ? options : options.withChunkSize(chunk);
        options = levels == null ? options : options.withLevels(levels);
        return compressionLevel == null ? options : options.withCompressionLevel(compressionLevel);
    }

    static final class ChunkSize extends OptionValues.Converter<Size> {
        @Override
        Size parse(String text) {
            String sides = text.matches("\\d+") ? String.join("x", text, text, text) : text.replace(',', 'x');
            return new OptionValues.ImageSize().parse(sides);
        }
    }
}
