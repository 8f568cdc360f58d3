package dev.texel.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Notices that an input has changed. One process keeps a file open, but executors open it at different times, and so
 * might each compute their part from another.
 */
final class FileStamps {
    private final Map<Path, Stamp> stamps = new ConcurrentHashMap<>();

    private record Stamp(long size, FileTime changed) {}

    /** Notes how a file is now, unless it is known. A folder is passed over, since the result may lie in it. */
    void add(Path file) {
        stampOf(file).ifPresent(stamp -> stamps.putIfAbsent(file, stamp));
    }

    void requireUnchanged() throws IOException {
        for (Map.Entry<Path, Stamp> known : stamps.entrySet()) {
            if (!stampOf(known.getKey()).equals(Optional.of(known.getValue()))) {
                throw new IOException(known.getKey() + ": the file changed while the executors read it: start again");
            }
        }
    }

    private static Optional<Stamp> stampOf(Path file) {
        try {
            return Optional.of(Files.readAttributes(file, BasicFileAttributes.class))
                    .filter(BasicFileAttributes::isRegularFile)
                    .map(attributes -> new Stamp(attributes.size(), attributes.lastModifiedTime()));
        } catch (IOException _) {
            return Optional.empty(); // Whoever opens it says why.
        }
    }
}
