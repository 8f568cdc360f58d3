package dev.texel.io.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.texel.data.Header;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** A file being written. The bytes go to a temporary file beside it, which takes its place once they are all there. */
public final class OutputFile extends BufferedOutputStream {
    private static final int MAX_LINKS = 40;
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(OutputFile::discardUnfinished));
        } catch (IllegalStateException _) {
            // The caller is itself a shutdown hook, and the JVM waits for it.
        }
    }

    private final FileSettings settings;
    private final Optional<OnDisk> disk;
    private final Set<String> leftOut = new LinkedHashSet<>();

    public interface Writer {
        void write(OutputFile output) throws IOException;
    }

    private record OnDisk(Path target, FileChannel channel, List<Draft> drafts) {}

    private record Draft(Path temporary, Path target) {}

    private OutputFile(OutputStream stream, Optional<OnDisk> disk, FileSettings settings) {
        super(stream, 1 << 16);
        this.disk = disk;
        this.settings = settings;
    }

    /** Writes down a stream, and leaves it open. */
    public static void write(OutputStream stream, FileSettings settings, Writer writer) throws IOException {
        new OutputFile(stream, Optional.empty(), settings).fill(writer);
    }

    public static void write(Path path, FileSettings settings, Writer writer) throws IOException {
        List<Draft> drafts = new ArrayList<>();
        try {
            draft(path, settings, drafts, writer);
            synchronized (UNFINISHED) {
                for (Draft draft : drafts) {
                    if (!settings.overwrite() && isOccupied(draft.target())) {
                        throw new FileRefusedException(
                                "%s appeared while the result was being made, and is kept in its place"
                                        .formatted(draft.target().getFileName()));
                    }
                }
                publish(drafts);
            }
        } finally {
            drafts.forEach(draft -> discard(draft.temporary()));
        }
    }

    /** Writes a further file in this one's folder. The two appear together, or not at all. */
    public void writeNeighbour(String name, Writer writer) throws IOException {
        OnDisk own = disk.orElseThrow(
                () -> new FileRefusedException("this kind is two files, so it cannot be written to a stream"));
        draft(own.target().resolveSibling(name), settings, own.drafts(), writer);
    }

    private static void draft(Path path, FileSettings settings, List<Draft> drafts, Writer writer) throws IOException {
        Path target = check(path, settings);
        Path temporary = temporaryBeside(target);
        UNFINISHED.add(temporary);
        drafts.addFirst(new Draft(temporary, target));
        try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
            boolean replacing = Files.exists(target);
            if (replacing) {
                copyPermissions(target, temporary);
            }
            new OutputFile(
                            Channels.newOutputStream(channel),
                            Optional.of(new OnDisk(target, channel, drafts)),
                            settings)
                    .fill(writer);
            if (replacing) {
                channel.force(false); // else a power cut could lose both the old contents and the new
            }
        }
    }

    /** Renames the drafts, the main file last. If one fails, those before it are undone. */
    private static void publish(List<Draft> drafts) throws IOException {
        Draft first = drafts.getFirst();
        if (drafts.size() == 1) {
            Files.move(first.temporary(), first.target(), ATOMIC_MOVE);
            return;
        }
        Path old = temporaryBeside(first.target());
        boolean replacing = Files.exists(first.target());
        if (replacing) {
            Files.move(first.target(), old, ATOMIC_MOVE);
        }
        try {
            Files.move(first.temporary(), first.target(), ATOMIC_MOVE);
            publish(drafts.subList(1, drafts.size()));
        } catch (IOException e) {
            Files.deleteIfExists(first.target());
            if (replacing) {
                Files.move(old, first.target(), ATOMIC_MOVE);
            }
            throw e;
        }
        discard(old);
    }

    private static Path temporaryBeside(Path target) {
        return target.resolveSibling(
                ".texel-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    /** Waits for files that are being renamed together, so that an interrupt does not part them. */
    private static void discardUnfinished() {
        synchronized (UNFINISHED) {
            UNFINISHED.forEach(OutputFile::discard);
        }
    }

    /** Returns the file that writing here would make or replace, behind any links, or throws if that cannot be done. */
    public static Path check(Path path, FileSettings settings) throws IOException {
        Path target = followLinks(path);
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new FileRefusedException(Files.isDirectory(path) ? "is a folder" : "is not a regular file");
        }
        Path folder = Objects.requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) {
            throw new FileRefusedException("there is no folder " + folder + ": make it first");
        }
        if (!Files.isWritable(folder) || (Files.exists(target) && !Files.isWritable(target))) {
            throw new FileRefusedException("permission to write is denied");
        }
        if (!settings.overwrite() && isOccupied(target)) {
            throw new FileRefusedException("the output exists: name another, or give --overwrite to replace it");
        }
        return target;
    }

    /** Tells whether writing here would lose anything. An empty file, as {@code mktemp} makes, only holds the name. */
    public static boolean isOccupied(Path path) throws IOException {
        return Files.exists(path) && !(Files.isRegularFile(path) && Files.size(path) == 0);
    }

    private static Path followLinks(Path path) throws IOException {
        Path target = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new FileRefusedException("its symbolic links form a loop");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static void copyPermissions(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(from, PosixFileAttributeView.class);
        if (view != null) {
            PosixFileAttributes old = view.readAttributes();
            setIfAllowed(to, "posix:group", old.group());
            setIfAllowed(to, "posix:owner", old.owner());
            // Some file systems refuse every change, and give all files the same.
            if (!old.permissions().equals(Files.getPosixFilePermissions(to))) {
                Files.setPosixFilePermissions(to, old.permissions());
            }
        }
    }

    private static void setIfAllowed(Path file, String attribute, Object value) throws IOException {
        try {
            Files.setAttribute(file, attribute, value);
        } catch (FileSystemException _) {
            // Only root may give a file away, or to a group that it is not in.
        }
    }

    private static void discard(Path temporary) {
        try {
            Files.deleteIfExists(temporary);
        } catch (IOException _) {
            // The failure that led here is the one to report.
        }
        UNFINISHED.remove(temporary);
    }

    private void fill(Writer writer) throws IOException {
        writer.write(this);
        flush();
        if (!leftOut.isEmpty()) {
            warn("the result leaves out " + String.join("; ", leftOut));
        }
    }

    public FileSettings settings() {
        return settings;
    }

    /** Returns where the file will be, unless it is a stream. */
    public Optional<Path> path() {
        return disk.map(OnDisk::target);
    }

    public void warn(String warning) {
        settings.warnings().accept(warning);
    }

    /** Notes something that the file cannot hold, or that no longer holds. All of these make one warning. */
    public void leaveOut(String what) {
        leftOut.add(what);
    }

    /** Skips some bytes, and returns them to be written in any order. A stream cannot, and returns nothing. */
    Optional<ByteStore> reserve(double bytes) throws IOException {
        if (disk.isEmpty()) {
            return Optional.empty();
        }
        scratchFolder(bytes);
        flush();
        FileChannel channel = disk.get().channel();
        long start = channel.position();
        channel.position(start + (long) bytes);
        return Optional.of(ByteStore.of(channel, start));
    }

    /** Returns a folder for temporary files, or throws if it has no room for this many bytes. */
    Path scratchFolder(double bytes) throws IOException {
        Path folder = path().map(Path::getParent).orElse(Spool.TEMPORARY_FOLDER);
        long free = folder.toFile().getUsableSpace();
        // Some file systems give 0 for want of knowing.
        if (free > 0 && bytes > free) {
            throw new FileRefusedException(
                    "it would take %,.0f bytes, but the disk has only %,d free".formatted(bytes, free));
        }
        return folder;
    }

    /** A typing error in a scale or a matrix must not take all of the machine's memory. */
    void requireWithinLimit(Header header) throws FileRefusedException {
        double bytes = header.bytes();
        if (bytes > settings.maxBytes()) {
            String fix = "raise it with --max-size or FileOptions.withMaxBytes, or write TIFF, which goes by parts";
            throw new FileRefusedException("a result of %s would take %,.0f bytes, but the size limit is %,d: %s"
                    .formatted(header.size(), bytes, settings.maxBytes(), fix));
        }
    }

    /** Writes each character as a byte. */
    public void print(String text) throws IOException {
        write(text.getBytes(ISO_8859_1));
    }
}
