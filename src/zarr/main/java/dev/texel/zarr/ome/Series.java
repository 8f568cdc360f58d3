package dev.texel.zarr.ome;

import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.Node;
import dev.texel.zarr.array.StoreFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the images of a store, which may be one, a collection in the layout of bioformats2raw, a plate or a well. */
public final class Series {
    private static final int MOST_NAMED = 20;

    private Series() {}

    static List<Multiscale> of(Node root) throws IOException {
        List<Multiscale> images = new ArrayList<>(Multiscale.of(root));
        if (images.isEmpty()) {
            for (String path : paths(root)) {
                images.addAll(Multiscale.of(root.child(path)).stream().limit(1).toList());
            }
        }
        if (images.isEmpty()) {
            List<String> folders = root.folder().folders(MOST_NAMED);
            throw new IOException("the group is no image"
                    + (folders.isEmpty() ? "" : ": name one of its members, which are " + String.join(", ", folders)));
        }
        return images;
    }

    /** Returns the folders of all levels of a store's images, as far as its metadata can be read. */
    public static Set<Path> levelsIn(Path realPath) {
        Set<Path> folders = new HashSet<>();
        try {
            Optional<Node> root = Node.in(new StoreFolder(realPath, ""));
            for (Multiscale image : root.isPresent() ? of(root.get()) : List.<Multiscale>of()) {
                for (int level = 0; level < image.levels(); level++) {
                    String path = image.entry().isPresent() ? image.path(level) : "";
                    folders.add(
                            realPath.resolve(image.node().folder().child(path).prefix()));
                }
            }
            return folders;
        } catch (IOException | UncheckedIOException | InvalidPathException _) {
            return folders;
        }
    }

    /** Returns the image in the folder above a store, if the store is an array that is one of its levels. */
    static Optional<Multiscale> imageAbove(Node root) throws IOException {
        Path own = root.folder().root();
        Path above = own.getParent();
        return root.array().isPresent() && above != null && levelsIn(above).contains(own)
                ? Node.in(new StoreFolder(above, "")).stream()
                        .flatMap(group -> Multiscale.of(group).stream())
                        .findFirst()
                : Optional.empty();
    }

    private static List<String> paths(Node root) throws IOException {
        List<String> paths = new ArrayList<>(fields(root, ""));
        for (Json well : root.ome("plate").get("wells").items()) {
            String path = well.get("path").string();
            paths.addAll(fields(root.child(path), path + "/"));
        }
        if (paths.isEmpty() && root.ome("bioformats2raw.layout").isPresent()) {
            Node.in(root.folder().child("OME"))
                    .ifPresent(ome -> ome.ome("series").items().forEach(path -> paths.add(path.string())));
            boolean numbered = paths.isEmpty();
            while (numbered
                    && Node.in(root.folder().child(Integer.toString(paths.size())))
                            .isPresent()) {
                paths.add(Integer.toString(paths.size()));
            }
        }
        return paths.isEmpty()
                ? root.ome("labels").items().stream().map(Json::string).toList()
                : paths;
    }

    private static List<String> fields(Node well, String prefix) {
        return well.ome("well").get("images").items().stream()
                .map(image -> prefix + image.get("path").string())
                .toList();
    }
}
