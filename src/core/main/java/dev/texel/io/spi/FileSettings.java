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
 */
public record FileSettings(
        long maxBytes,
        Optional<String> axes,
        OptionalInt image,
        int jpegQuality,
        Optional<Compression> compression,
        Consumer<String> warnings) {

    public FileSettings withMaxBytes(long other) {
        return new FileSettings(other, axes, image, jpegQuality, compression, warnings);
    }

    public FileSettings withAxes(String other) {
        return new FileSettings(maxBytes, Optional.of(other), image, jpegQuality, compression, warnings);
    }

    public FileSettings withoutAxes() {
        return new FileSettings(maxBytes, Optional.empty(), image, jpegQuality, compression, warnings);
    }

    public FileSettings withImage(int other) {
        return new FileSettings(maxBytes, axes, OptionalInt.of(other), jpegQuality, compression, warnings);
    }

    public FileSettings withJpegQuality(int other) {
        return new FileSettings(maxBytes, axes, image, other, compression, warnings);
    }

    public FileSettings withCompression(Compression other) {
        return new FileSettings(maxBytes, axes, image, jpegQuality, Optional.of(other), warnings);
    }

    public FileSettings withWarnings(Consumer<String> other) {
        return new FileSettings(maxBytes, axes, image, jpegQuality, compression, other);
    }
}
