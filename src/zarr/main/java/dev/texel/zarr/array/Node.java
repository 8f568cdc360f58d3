package dev.texel.zarr.array;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * An array or a group, of either version.
 *
 * @param array its description, if it is an array
 */
public record Node(StoreFolder folder, Json array, Json attributes) {
    /** The files of which a node has one or more. */
    public static final List<String> FILES = List.of("zarr.json", ".zarray", ".zgroup", ".zattrs");

    /** Tells whether a folder has one of them, sound or not. */
    public static boolean isIn(Path folder) {
        return FILES.stream().anyMatch(file -> Files.exists(folder.resolve(file)));
    }

    public static Optional<Node> in(StoreFolder folder) throws IOException {
        Json third = folder.json("zarr.json");
        if (third.isPresent()) {
            if (!third.get("zarr_format").is(3)) {
                throw third.get("zarr_format").mustBe("3");
            }
            Json array = third.get("node_type").is("array") ? third : Json.of(third.file(), null);
            return Optional.of(new Node(folder, array, third.get("attributes")));
        }
        Json array = folder.json(".zarray");
        Json attributes = folder.json(".zattrs");
        return array.or(attributes).isPresent() || folder.json(".zgroup").isPresent()
                ? Optional.of(new Node(folder, array, attributes))
                : Optional.empty();
    }

    /** Returns the node that a path in the metadata names. */
    public Node child(String path) throws IOException {
        return in(folder.child(path))
                .orElseThrow(() -> new IOException(
                        "the metadata names %s, which is missing or is no Zarr".formatted(folder.name(path))));
    }

    /** Returns one of OME's attributes, which from version 0.5 have a key of their own. */
    public Json ome(String key) {
        return attributes.get("ome").get(key).or(attributes.get(key));
    }
}
