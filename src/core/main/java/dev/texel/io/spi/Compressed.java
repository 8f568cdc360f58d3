package dev.texel.io.spi;

import dev.texel.data.Header;
import dev.texel.io.Compression;

/** Says that the input was compressed. */
public record Compressed() implements WritingHint {
    /** Tells whether a dataset is to be packed: as the user says, or else as its input was. */
    public static boolean isWanted(Header header, FileSettings settings) {
        return settings.compression()
                .map(Compression.DEFLATE::equals)
                .orElse(header.metadata(Compressed.class).isPresent());
    }

    @Override
    public String name() {
        return "the compression";
    }
}
