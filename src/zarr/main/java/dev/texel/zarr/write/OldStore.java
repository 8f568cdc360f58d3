package dev.texel.zarr.write;

import dev.texel.zarr.array.Node;
import dev.texel.zarr.array.StoreFolder;
import dev.texel.zarr.ome.OpenStores;
import dev.texel.zarr.ome.Series;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What lies where a store is to be written, and the rules for removing it. */
final class OldStore {
    private static final Pattern CHUNK = Pattern.compile("c|(c\\.)?\\d+(\\.\\d+)*");

    /** Metadata, and what file managers leave in any folder that they show. */
    private static final Set<String> OTHER_FILES = Set.of(".zmetadata", "METADATA.ome.xml", ".DS_Store", "Thumbs.db");

    private OldStore() {}

    /** Tells whether writing here would lose anything. A kill may come before the marker is in its place. */
    static boolean isOccupied(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.anyMatch(
                    entry -> entry.endsWith(Draft.MARKER) || !name(entry).startsWith(Draft.PREFIX));
        }
    }

    /** Tells whether a draft has nothing but a torn marker. */
    static boolean isBareDraft(Path root) throws IOException {
        if (!hasTornMarker(root)) {
            return false;
        }
        try (Stream<Path> entries = Files.list(root)) {
            return entries.allMatch(entry -> name(entry).startsWith(Draft.PREFIX));
        }
    }

    /** Tells whether a marker cannot be read, as a kill may leave it where a rename is a copy. */
    static boolean hasTornMarker(Path root) {
        try {
            var _ = new StoreFolder(root, "").json(Draft.MARKER);
            return false;
        } catch (IOException _) {
            return true;
        }
    }

    static boolean isStore(Path folder) {
        return Files.exists(folder.resolve(Draft.MARKER)) || Node.isIn(folder);
    }

    /** Throws unless a folder is a store of images and nothing else, and no input. */
    static void requireRemovable(Path path, List<Path> inputs) throws IOException {
        if (Files.isSymbolicLink(path)) {
            throw kept("it is a symbolic link");
        } else if (!isStore(path)) {
            throw kept("it is no Zarr store");
        }
        Path root = path.toRealPath();
        for (Path input : inputs) {
            if (Files.exists(input) && input.toRealPath().startsWith(root)) {
                throw kept("it is or holds the input " + input);
            }
        }
        if (OpenStores.overlap(root)) {
            throw kept("it is an input, or is open for reading");
        }
        boolean draft = Files.exists(root.resolve(Draft.MARKER));
        Set<Path> levels = Series.levelsIn(root);
        boolean condemned = isBeingCleared(root);
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            // The array that is being visited.
            private @Nullable Path array;

            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                if (folder.equals(root.resolve(Draft.SUCCESSOR))) {
                    return FileVisitResult.SKIP_SUBTREE;
                } else if ((array == null || !folder.startsWith(array)) && isArray(folder)) {
                    // Labels and tables are added later, often by hand, and no job would make them again.
                    boolean level = folder.equals(root) || levels.contains(folder) || isKey(root.relativize(folder));
                    if (!level && !condemned) {
                        throw kept("it holds %s, which is no level of its image".formatted(root.relativize(folder)));
                    }
                    array = folder;
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                String name = name(file);
                // A draft's arrays have no metadata yet, but are numbered.
                boolean chunk = (array != null && file.startsWith(array) && isKey(array.relativize(file)))
                        || (draft && !root.equals(file.getParent()) && isKey(root.relativize(file)));
                boolean own = chunk
                        || Node.FILES.contains(name)
                        || OTHER_FILES.contains(name)
                        || name.startsWith(Draft.PREFIX);
                if (!own || !attributes.isRegularFile()) {
                    throw kept("it holds %s, which is no part of a Zarr store".formatted(root.relativize(file)));
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** Such a store has passed the checks, and has since lost the metadata that names its levels. */
    private static boolean isBeingCleared(Path root) {
        try {
            return new StoreFolder(root, "")
                    .json(Draft.MARKER)
                    .get(Draft.CLEARING)
                    .is(true);
        } catch (IOException _) {
            return false;
        }
    }

    private static boolean isKey(Path key) {
        return IntStream.range(0, key.getNameCount())
                .allMatch(i -> CHUNK.matcher(key.getName(i).toString()).matches());
    }

    private static boolean isArray(Path folder) {
        if (Files.exists(folder.resolve(".zarray"))) {
            return true;
        }
        try {
            return Files.isRegularFile(folder.resolve("zarr.json"))
                    && new StoreFolder(folder, "")
                            .json("zarr.json")
                            .get("node_type")
                            .is("array");
        } catch (IOException _) {
            return true; // It was damaged, which is a reason to replace it. Its other files must still be chunks.
        }
    }

    private static IOException kept(String reason) {
        return new IOException("the output exists, and is not removed, as %s: name another".formatted(reason));
    }

    /** Empties a draft. Its chunks go before its metadata, so that what a kill leaves is still known for a store's. */
    static void clear(Path root) throws IOException {
        Predicate<Path> drafts =
                path -> path.equals(root) || root.relativize(path).toString().startsWith(Draft.PREFIX);
        if (!isArray(root)) {
            // Other programs know no marker, and would take what is left for an image.
            Files.deleteIfExists(root.resolve("zarr.json"));
            Files.deleteIfExists(root.resolve(".zattrs"));
        }
        delete(
                root,
                path -> drafts.test(path)
                        || Node.FILES.contains(name(path))
                        || Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS));
        delete(root, drafts);
    }

    /** Deletes a tree, but for what is kept. It follows no link. */
    static void delete(Path tree, Predicate<Path> kept) throws IOException {
        Files.walkFileTree(tree, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                return remove(file);
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                return failure instanceof NoSuchFileException
                        ? FileVisitResult.CONTINUE
                        : super.visitFileFailed(file, failure);
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) throws IOException {
                return failure == null ? remove(folder) : super.postVisitDirectory(folder, failure);
            }

            private FileVisitResult remove(Path path) throws IOException {
                if (!kept.test(path)) {
                    Files.deleteIfExists(path);
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
