package dev.texel.io.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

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
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/** A file being written. The bytes go to a temporary file beside it, which takes its place once they are all there. */
public final class OutputFile extends BufferedOutputStream {
    private static final int MAX_LINKS = 40;
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> UNFINISHED.forEach(OutputFile::discard)));
        } catch (IllegalStateException _) {
            // The caller is itself a shutdown hook, and the JVM waits for it.
        }
    }

    private final int jpegQuality;
    private final Consumer<String> warnings;

    public interface Writer {
        void write(OutputFile output) throws IOException;
    }

    private OutputFile(OutputStream stream, int jpegQuality, Consumer<String> warnings) {
        super(stream, 1 << 16);
        this.jpegQuality = jpegQuality;
        this.warnings = warnings;
    }

    public static void write(Path path, int jpegQuality, Consumer<String> warnings, Writer writer) throws IOException {
        Path target = check(path);
        Path temporary = target.resolveSibling(
                ".texel-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        UNFINISHED.add(temporary);
        try {
            try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
                boolean replacing = Files.exists(target);
                if (replacing) {
                    copyPermissions(target, temporary);
                }
                OutputFile output = new OutputFile(Channels.newOutputStream(channel), jpegQuality, warnings);
                writer.write(output);
                output.flush();
                if (replacing) {
                    channel.force(false); // else a power cut could lose both the old contents and the new
                }
            }
            Files.move(temporary, target, ATOMIC_MOVE);
        } finally {
            discard(temporary);
        }
    }

    /** Returns the file that writing here would make or replace, behind any links, or throws if that cannot be done. */
    public static Path check(Path path) throws IOException {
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
        return target;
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

    public int jpegQuality() {
        return jpegQuality;
    }

    public void warn(String warning) {
        warnings.accept(warning);
    }

    /** Writes each character as a byte. */
    public void print(String text) throws IOException {
        write(text.getBytes(ISO_8859_1));
    }
}
