package dev.texel.zarr.write;

import dev.texel.io.BadFileException;
import dev.texel.zarr.array.Node;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The places, sizes and times of change of the files and folders that a store is computed from, at one moment.
 *
 * @param store behind all links. It is no part of a folder that holds it
 */
record InputStamps(Map<Path, String> stamps, Path store) {
    static InputStamps of(List<Path> inputs, Path store) throws IOException {
        Map<Path, String> stamps = new LinkedHashMap<>();
        for (Path input : inputs) {
            try {
                if (!stamps.containsKey(input)) {
                    stamps.put(input, stamp(input, store));
                }
            } catch (IOException e) {
                throw BadFileException.of(input, e);
            }
        }
        return new InputStamps(stamps, store);
    }

    List<Path> paths() {
        return List.copyOf(stamps.keySet());
    }

    /** Returns what identifies some of the inputs. */
    String digest(List<Path> some) {
        return Fingerprint.digest(
                some.stream().map(input -> stamps.get(input) + "\n").collect(Collectors.joining()));
    }

    /** Throws if an input is no longer as it was, since the store's parts might then come from different data. */
    void requireUnchanged() throws IOException {
        for (Path input : stamps.keySet()) {
            if (hasChanged(input)) {
                throw new IOException(
                        "the input %s changed while it was being read: start again, with --overwrite".formatted(input));
            }
        }
    }

    private boolean hasChanged(Path input) throws IOException {
        try {
            return !stamp(input, store).equals(stamps.get(input));
        } catch (NoSuchFileException _) {
            return true;
        }
    }

    /** A sum needs no order, and so no list of a store's millions of files. */
    private static String stamp(Path input, Path store) throws IOException {
        Path real = input.toRealPath();
        var visitor = new SimpleFileVisitor<Path>() {
            BigInteger sum = BigInteger.ZERO;

            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.equals(store) || isHidden(folder)
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes own) throws IOException {
                if (!isHidden(file)) {
                    BasicFileAttributes attributes = own.isSymbolicLink() && Files.exists(file)
                            ? Files.readAttributes(file, BasicFileAttributes.class)
                            : own;
                    String facts =
                            real.relativize(file) + " " + attributes.size() + " " + attributes.lastModifiedTime();
                    sum = sum.add(new BigInteger(Fingerprint.digest(facts), 16));
                }
                return FileVisitResult.CONTINUE;
            }

            // File managers and writers leave such files in a folder at any time.
            private boolean isHidden(Path path) {
                String name = String.valueOf(path.getFileName());
                return name.startsWith(".") && !Node.FILES.contains(name) && !path.equals(real);
            }
        };
        Files.walkFileTree(real, visitor);
        return real.toUri() + " " + visitor.sum;
    }
}
