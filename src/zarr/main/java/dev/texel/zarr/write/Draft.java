package dev.texel.zarr.write;

import dev.texel.zarr.array.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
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
 * @param root behind all links
 * @param ticket new for each beginning, and empty for a store that was found whole
 */
public record Draft(Path root, String ticket) {
    /** The start of the names of all that only a draft has. */
    static final String PREFIX = ".texel-";

    static final String MARKER = PREFIX + "unfinished";

    /** The marker's key that says that an old store's files may still be there. */
    static final String CLEARING = "clearing";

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

    /** Shuts out all other writers. Of two that do this at once, at most one can write. */
    void claim() throws IOException {
        Files.createDirectories(staging());
        dismiss(staging());
    }

    /** Tells whether the claim still stands. */
    boolean isClaimed() {
        return Files.isDirectory(staging());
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
        Path target = root.resolve(key);
        Path temporary = staging()
                .resolve(PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            try (OutputStream file = new BufferedOutputStream(
                    Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                    1 << 16)) {
                contents.writeTo(file);
            }
            makeFolders(Objects.requireNonNull(target.getParent()));
            try {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            } catch (AtomicMoveNotSupportedException | UnsupportedOperationException _) {
                // Such a move takes the old file away first, and a kill might then leave none.
                if (!rival.hasWritten(key)) {
                    Files.move(temporary, target, StandardCopyOption.REPLACE_EXISTING);
                }
            }
        } catch (NoSuchFileException e) {
            // A slow copy of a task may outlast the job.
            if (Files.exists(root.resolve(MARKER)) || !rival.hasWritten(key)) {
                throw new IOException("the store was removed or replaced while it was being written", e);
            }
        } finally {
            Files.deleteIfExists(temporary);
        }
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
        dismiss(root.resolve(MARKER));
        Files.deleteIfExists(root.resolve(MARKER));
    }

    /** Takes away the folders in which writers begin their files, but for one. */
    private void dismiss(Path kept) throws IOException {
        List<Path> own;
        try (Stream<Path> entries = Files.list(root)) {
            own = entries.filter(entry -> String.valueOf(entry.getFileName()).startsWith(PREFIX)
                            && !entry.endsWith(MARKER)
                            && !entry.equals(kept))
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
