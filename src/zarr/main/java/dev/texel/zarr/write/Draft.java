package dev.texel.zarr.write;

import dev.texel.zarr.array.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * A store that is not yet whole. A marker says so, and what it was begun for. Each file is written in a folder that is
 * named after the ticket, and then renamed. Whoever begins or resumes a store removes all other such folders, so an
 * earlier writer has nowhere to write.
 *
 * <p>A draft that is to replace a finished store is that store's <em>successor</em>, and lies in a hidden folder of it.
 *
 * @param root behind all links
 * @param ticket new for each beginning, and empty for a store that was found whole
 */
public record Draft(Path root, String ticket) {
    /** The start of the names of all that only a draft has. */
    static final String PREFIX = ".texel-";

    static final String MARKER = PREFIX + "unfinished";

    static final String SUCCESSOR = PREFIX + "successor";

    /** The marker's key that says that an old store's files may still be there. */
    static final String CLEARING = "clearing";

    private static final String LOST = "the store was removed or replaced while it was being written";

    /** How far an array may lie below the root of a store that is written here. */
    private static final int DEPTH = 2;

    /** Writes a file's bytes. */
    interface Contents {
        void writeTo(OutputStream file) throws IOException;
    }

    /** Tells whether a folder is a draft, or one of its images or arrays. */
    public static boolean holds(Path folder) {
        Path above = folder.toAbsolutePath().normalize();
        for (int up = 0; up <= DEPTH && above != null; up++, above = above.getParent()) {
            if (Files.exists(above.resolve(MARKER))) {
                return true;
            } else if (!String.valueOf(above.getFileName()).matches("\\d+")) {
                break;
            }
        }
        return false;
    }

    static Draft withNewTicket(Path root) {
        return new Draft(root, UUID.randomUUID().toString());
    }

    /** Tells whether the store was finished before this job, which then changes nothing. */
    boolean wasWhole() {
        return ticket.isEmpty();
    }

    boolean isMarked() {
        return Files.exists(root.resolve(MARKER));
    }

    /** Returns the draft that would replace the store in this one's folder. */
    Draft successor() {
        return new Draft(root.resolve(SUCCESSOR), ticket);
    }

    /** Returns the draft in the output's own folder, which is this one unless it is a successor. */
    Draft output() {
        return root.endsWith(SUCCESSOR) ? new Draft(Objects.requireNonNull(root.getParent()), ticket) : this;
    }

    /** Shuts out all other writers. Of two that do this at once, at most one can write. */
    void claim() throws IOException {
        Files.createDirectories(staging());
        dismiss(List.of(staging(), successor().root));
    }

    /** Tells whether the claim still stands. */
    boolean isClaimed() {
        return Files.isDirectory(staging());
    }

    void requireClaimed() throws IOException {
        if (!isClaimed()) {
            throw new IOException(LOST);
        }
    }

    /** Makes a folder that has been claimed a draft, if it is none, and says what it is for. */
    void mark(Object plan) throws IOException {
        put(MARKER, Json.text(plan));
    }

    private Path staging() {
        return root.resolve(PREFIX + ticket);
    }

    void put(String key, String text) throws IOException {
        put(key, file -> file.write(text.getBytes(StandardCharsets.UTF_8)), _ -> false);
    }

    /** Tells whether another writer has made a file meanwhile. */
    interface Rival {
        boolean hasWritten(String key) throws IOException;
    }

    void put(String key, Contents contents, Rival rival) throws IOException {
        Path temporary = staging()
                .resolve(PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            try (OutputStream file = new BufferedOutputStream(
                    Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                    1 << 16)) {
                contents.writeTo(file);
            }
            moveIn(temporary, key, rival);
        } catch (NoSuchFileException e) {
            // A slow copy of a task may outlast the job.
            if (isMarked() || !rival.hasWritten(key)) {
                throw new IOException(LOST, e);
            }
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private void moveIn(Path file, String key, Rival rival) throws IOException {
        Path target = root.resolve(key);
        makeFolders(Objects.requireNonNull(target.getParent()));
        try {
            Files.move(file, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } catch (AtomicMoveNotSupportedException | UnsupportedOperationException _) {
            // Such a move takes the old file away first, and a kill might then leave none.
            if (!rival.hasWritten(key)) {
                Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    /** Takes over the units of the successor, if there is one. Not every file system can rename a folder. */
    void adoptSuccessor() throws IOException {
        Path from = successor().root;
        if (!Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        Files.walkFileTree(from, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.equals(from) || !isOwn(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile() && !isOwn(file)) {
                    moveIn(file, from.relativize(file).toString(), _ -> false);
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** No folder is made, and no file is written, behind a link. */
    private void makeFolders(Path folder) throws IOException {
        if (folder.equals(root)) {
            return;
        }
        makeFolders(Objects.requireNonNull(folder.getParent()));
        if (Files.isSymbolicLink(folder)) {
            throw new IOException("%s is a symbolic link".formatted(root.relativize(folder)));
        } else if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    /** Removes what only a draft has. The marker goes last, which makes the store an image. */
    void publish() throws IOException {
        dismiss(List.of());
        Files.deleteIfExists(root.resolve(MARKER));
    }

    /** Removes what an earlier job has left in a draft that has been claimed, to take its place. */
    void dropSuccessor() throws IOException {
        dismiss(List.of(staging()));
    }

    private static boolean isOwn(Path path) {
        return String.valueOf(path.getFileName()).startsWith(PREFIX);
    }

    /** Takes away the successor, and the folders in which writers begin their files, but for those that are kept. */
    private void dismiss(List<Path> kept) throws IOException {
        List<Path> own;
        try (Stream<Path> entries = Files.list(root)) {
            own = entries.filter(entry -> isOwn(entry) && !entry.endsWith(MARKER) && !kept.contains(entry))
                    .toList();
        }
        for (Path entry : own) {
            // A slow copy of a task may begin a file at any time, until the folder has gone.
            for (int tries = 1; Files.exists(entry, LinkOption.NOFOLLOW_LINKS); tries++) {
                try {
                    OldStore.delete(entry, _ -> false);
                } catch (DirectoryNotEmptyException e) {
                    if (tries == 100) {
                        throw e;
                    }
                }
            }
        }
    }
}
