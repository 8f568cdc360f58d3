package dev.texel.zarr.array;

import dev.texel.zarr.codec.StoredBytes;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A folder within a store, through which all of the store's files are read. Neither a path nor a symbolic link leads
 * out of the store, so one from a stranger cannot have another of the user's files copied into a result.
 *
 * @param root behind all links
 * @param prefix the way from there, which is empty or ends with a slash
 */
public record StoreFolder(Path root, String prefix) {
    private static final int MOST_METADATA_BYTES = 1 << 26;

    /** Work on an open file. */
    public interface Reader {
        void read(StoredBytes bytes) throws IOException;
    }

    public static StoreFolder of(Path folder) throws IOException {
        return new StoreFolder(folder.toRealPath(), "");
    }

    /** Returns the folder that a path in the metadata names. */
    public StoreFolder child(String path) throws IOException {
        List<String> steps = Stream.of(path.split("/", -1))
                .filter(step -> !step.isEmpty() && !step.equals("."))
                .toList();
        if (path.startsWith("/") || steps.contains("..") || path.contains("\\")) {
            throw outside(path);
        }
        return new StoreFolder(
                root, prefix + steps.stream().map(step -> step + "/").collect(Collectors.joining()));
    }

    /** Returns a file's name in messages. */
    public String name(String key) {
        return prefix + key;
    }

    /** Returns the names of the folders in this one, in order. */
    public List<String> folders(int most) throws IOException {
        try (Stream<Path> entries = Files.list(find("").orElseThrow(() -> new NoSuchFileException(prefix)))) {
            return entries.filter(Files::isDirectory)
                    .map(entry -> String.valueOf(entry.getFileName()))
                    .sorted()
                    .limit(most)
                    .toList();
        }
    }

    /** Gives a file to the reader, or returns false if there is none. */
    public boolean read(String key, Reader reader) throws IOException {
        Optional<Path> file = find(key);
        if (file.isEmpty()) {
            return false;
        } else if (!Files.isRegularFile(file.get())) {
            throw new IOException(name(key) + " is not a regular file");
        }
        try (SeekableByteChannel channel = Files.newByteChannel(file.get())) {
            reader.read(StoredBytes.of(channel));
            return true;
        }
    }

    /** Returns the whole of a file of metadata. */
    public Optional<byte[]> metadata(String key) throws IOException {
        List<byte[]> contents = new ArrayList<>();
        read(key, bytes -> {
            if (bytes.size() > MOST_METADATA_BYTES) {
                throw new IOException("%s has %,d bytes, but metadata may have %,d"
                        .formatted(name(key), bytes.size(), MOST_METADATA_BYTES));
            }
            contents.add(bytes.read(0, (int) bytes.size()));
        });
        return contents.stream().findFirst();
    }

    /** Returns a file's contents, which are absent if it is. */
    public Json json(String key) throws IOException {
        Optional<byte[]> text = metadata(key);
        return text.isPresent() ? Json.parse(name(key), text.get()) : Json.of(name(key), null);
    }

    private Optional<Path> find(String key) throws IOException {
        try {
            Path real = root.resolve(name(key)).toRealPath();
            if (!real.startsWith(root)) {
                throw outside(name(key));
            }
            return Optional.of(real);
        } catch (NoSuchFileException _) {
            requireNoLink(root.resolve(name(key)), key);
            return Optional.empty();
        } catch (InvalidPathException e) {
            throw new IOException("the metadata names a file that cannot exist: " + e.getReason(), e);
        }
    }

    /** A file behind a broken link, or in a folder that leads elsewhere, is not simply missing. */
    private void requireNoLink(Path missing, String key) throws IOException {
        Path nearest = missing;
        while (!nearest.equals(root) && !Files.exists(nearest, LinkOption.NOFOLLOW_LINKS)) {
            nearest = Objects.requireNonNullElse(nearest.getParent(), root);
        }
        if (Files.isSymbolicLink(nearest)
                && !(Files.exists(nearest) && nearest.toRealPath().startsWith(root))) {
            throw outside(name(key));
        }
    }

    private static IOException outside(String path) {
        return new IOException("the path %s leads outside the store".formatted(path));
    }
}
