package dev.texel.zarr.write;

import dev.texel.data.Size;
import dev.texel.io.Compression;
import dev.texel.io.StoreFormat;
import dev.texel.zarr.array.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The user's choices for a store, with the defaults filled in.
 *
 * @param sharded true for OME-Zarr 0.5, and false for 0.4
 * @param strength the compression's level
 * @param chunk the size that was asked for, if any
 * @param levels the most that the pyramid has
 */
record StoreEncoding(boolean sharded, Compression compression, int strength, Optional<Size> chunk, int levels) {
    static StoreEncoding of(StoreFormat.Settings settings) throws IOException {
        String version = settings.version().orElse("0.5");
        if (!version.equals("0.5") && !version.equals("0.4")) {
            throw new IOException("OME-Zarr is written in version 0.5 or 0.4, not " + version);
        }
        Compression compression = settings.compression().orElse(Compression.ZSTD);
        int most = switch (compression) {
            case ZSTD -> 22;
            case DEFLATE -> 9;
            case NONE -> 0;
        };
        int strength = settings.compressionLevel().orElse(Math.min(3, most));
        if (settings.compressionLevel().isPresent() && (strength < 1 || strength > most)) {
            throw new IOException(
                    most == 0
                            ? "a store that is not compressed has no compression level"
                            : "the compression level runs from 1 to %d, not %d".formatted(most, strength));
        }
        return new StoreEncoding(
                version.equals("0.5"),
                compression,
                strength,
                settings.chunkSize(),
                settings.levels().orElse(Integer.MAX_VALUE));
    }

    static StoreEncoding of(Json json) {
        Optional<Size> chunk = Optional.of(json.get("chunk").items())
                .filter(sides -> sides.size() == 3)
                .map(sides -> Size.of(count(sides.get(0)), count(sides.get(1)), count(sides.get(2))));
        return new StoreEncoding(
                json.get("sharded").is(true),
                Compression.valueOf(json.get("compression").string()),
                json.get("strength").integer(0, 22),
                chunk,
                count(json.get("levels")));
    }

    private static int count(Json number) {
        return number.integer(1, Integer.MAX_VALUE);
    }

    Object toJson() {
        List<Integer> sides = chunk.map(size -> List.of(size.width(), size.height(), size.depth()))
                .orElse(List.of());
        return Json.object(
                "sharded",
                sharded,
                "compression",
                compression.name(),
                "strength",
                strength,
                "chunk",
                sides,
                "levels",
                levels);
    }

    /** Names the choices in which the JSON of another encoding differs. */
    List<String> changesFrom(Json earlier) {
        Json now = Json.of(earlier.file(), toJson());
        return Map.of(
                        "sharded", "the OME version",
                        "compression", "the compression",
                        "strength", "the compression level",
                        "chunk", "the chunk size",
                        "levels", "the number of levels")
                .entrySet()
                .stream()
                .filter(choice -> !Objects.equals(
                        now.get(choice.getKey()).value(),
                        earlier.get(choice.getKey()).value()))
                .map(Map.Entry::getValue)
                .sorted()
                .toList();
    }
}
