package dev.texel.io.spi;

import dev.texel.data.Header;
import dev.texel.io.Compression;
import java.util.Optional;

/** Says that the input was compressed. */
public record Compressed() implements WritingHint {
    /** Tells whether a dataset is to be packed: as the user says, or else as its input was. */
    public static boolean isWanted(Header header, FileSettings settings) throws FileRefusedException {
        if (settings.compression().equals(Optional.of(Compression.ZSTD))) {
            throw new FileRefusedException("only Zarr is written with zstd: ask for deflate");
        }
        return settings.compression()
                .map(Compression.DEFLATE::equals)
                .orElse(header.metadata(Compressed.class).isPresent());
    }

    @Override
    public String name() {
        return "the compression";
    }
}
