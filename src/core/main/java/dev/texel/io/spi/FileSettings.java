package dev.texel.io.spi;

import dev.texel.io.Compression;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * The user's options, as formats see them.
 *
 * @param maxBytes the most memory that what cannot be read by parts may take
 * @param axes the letters of the input's axes, slowest first, if the user named them
 * @param image which of a file's unlike images to read, counted from 0, if the user picked one
 * @param compression if it is empty, an output is packed only if its input was
 * @param overwrite whether an output may replace a file that is not empty
 */
public record FileSettings(
        long maxBytes,
        Optional<String> axes,
        OptionalInt image,
        int jpegQuality,
        Optional<Compression> compression,
        boolean overwrite,
        Consumer<String> warnings) {

    public FileSettings withMaxBytes(long other) {
        return new FileSettings(other, axes, image, jpegQuality, compression, overwrite, warnings);
    }

    public FileSettings withAxes(String other) {
        return new FileSettings(maxBytes, Optional.of(other), image, jpegQuality, compression, overwrite, warnings);
    }

    public FileSettings withoutAxes() {
        return new FileSettings(maxBytes, Optional.empty(), image, jpegQuality, compression, overwrite, warnings);
    }

    public FileSettings withImage(int other) {
        return new FileSettings(maxBytes, axes, OptionalInt.of(other), jpegQuality, compression, overwrite, warnings);
    }

    public FileSettings withJpegQuality(int other) {
        return new FileSettings(maxBytes, axes, image, other, compression, overwrite, warnings);
    }

    public FileSettings withCompression(Compression other) {
        return new FileSettings(maxBytes, axes, image, jpegQuality, Optional.of(other), overwrite, warnings);
    }

    public FileSettings withOverwrite(boolean other) {
        return new FileSettings(maxBytes, axes, image, jpegQuality, compression, other, warnings);
    }

    public FileSettings withWarnings(Consumer<String> other) {
        return new FileSettings(maxBytes, axes, image, jpegQuality, compression, overwrite, other);
    }
}
