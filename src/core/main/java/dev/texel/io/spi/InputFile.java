package dev.texel.io.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Buffer;
import dev.texel.data.Data;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.LongFunction;
import org.apache.commons.io.IOUtils;

/** A file being read, which checks what its header claims before memory is spent on it. */
public final class InputFile implements ByteStore, Closeable {
    /** The longest Java array, and so the longest axis. */
    public static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    /** Rows pass through the heap one by one, so this bounds what a reader takes there. */
    public static final int MAX_ROW_BYTES = 1 << 28;

    /** The most bytes that one byte of a Deflate stream can stand for. */
    public static final int DEFLATE_RATIO = 1032;

    private static final int STREAM_BUFFER_BYTES = 1 << 16;

    private final ByteStore contents;
    private final long size;
    private final Optional<Path> path;
    private final FileSettings settings;
    private final Deque<Closeable> resources = new ConcurrentLinkedDeque<>();
    private final List<String> unread = new ArrayList<>();
    private final Set<Path> neighbours = ConcurrentHashMap.newKeySet();
    private Optional<String> passedOver = Optional.empty();
    private boolean axesTaken;

    public interface Reader<T> {
        T read(InputFile input) throws IOException;
    }

    private InputFile(ByteStore contents, long size, Optional<Path> path, FileSettings settings) {
        this.contents = contents;
        this.size = size;
        this.path = path;
        this.settings = settings;
    }

    public static InputFile open(Path path, FileSettings settings) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new FileRefusedException(attributes.isDirectory() ? "is a folder" : "is not a regular file");
        }
        requireContents(attributes.size());
        ReopeningFile file = new ReopeningFile(FileChannel.open(path), () -> reopen(path, attributes));
        InputFile input = new InputFile(file, attributes.size(), Optional.of(path), settings);
        input.closeLater(file);
        return input;
    }

    private static FileChannel reopen(Path path, BasicFileAttributes before) throws IOException {
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        if (!Objects.equals(now.fileKey(), before.fileKey())
                || now.size() != before.size()
                || !now.lastModifiedTime().equals(before.lastModifiedTime())) {
            throw new FileRefusedException("the file has changed since it was opened");
        }
        return FileChannel.open(path);
    }

    /** Returns a store, which has no bytes of its own. */
    public static InputFile ofFolder(Path path, FileSettings settings) {
        return new InputFile(ByteStore.of(new byte[0]), 0, Optional.of(path), settings);
    }

    /** Returns a file that is in memory. */
    public static InputFile of(byte[] contents, FileSettings settings) throws FileRefusedException {
        requireContents(contents.length);
        return new InputFile(ByteStore.of(contents), contents.length, Optional.empty(), settings);
    }

    private static void requireContents(long size) throws FileRefusedException {
        if (size == 0) {
            throw new FileRefusedException("the file is empty");
        }
    }

    /** Returns where the file is, unless it is in memory. */
    public Optional<Path> path() {
        return path;
    }

    /**
     * Returns the place of a file that this one names. It must be in this one's folder or below, so that a file from
     * a stranger cannot have another of the user's copied into a result.
     */
    public Path neighbour(String name) throws FileRefusedException {
        Path folder = path.map(own -> own.toAbsolutePath().normalize().getParent())
                .orElseThrow(() -> bad("it needs the file %s, so it must be read from a folder".formatted(name)));
        try {
            Path other = folder.resolve(name).normalize();
            if (!other.startsWith(folder)) {
                throw bad("it names the file %s, which is outside its folder: put them in one".formatted(name));
            }
            neighbours.add(other);
            return other;
        } catch (InvalidPathException e) {
            throw bad("it names a file that cannot exist: " + e.getReason());
        }
    }

    /** Tells whether another file has been asked for as this one's {@link #neighbour}. */
    public boolean names(Path other) {
        return neighbours.contains(other.toAbsolutePath().normalize());
    }

    /** Returns all that have been asked for as a {@link #neighbour}. */
    public Set<Path> neighbours() {
        return Set.copyOf(neighbours);
    }

    /** Opens a {@link #neighbour}, which the caller closes. */
    public InputFile openNeighbour(String name) throws IOException {
        try {
            return open(neighbour(name), settings);
        } catch (NoSuchFileException _) {
            throw bad("it needs the file %s, which is missing".formatted(name));
        }
    }

    /** Has something closed with this file, and returns it. */
    public <C extends Closeable> C closeLater(C resource) {
        resources.push(resource);
        return resource;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(resources.toArray(Closeable[]::new));
    }

    public FileSettings settings() {
        return settings;
    }

    /** Returns the axes that the user named, to the first caller alone, who must apply them. */
    public Optional<String> takeAxes() {
        Optional<String> axes = axesTaken ? Optional.empty() : settings.axes();
        axesTaken = true;
        return axes;
    }

    /**
     * Warns that the file has pictures that are not read. A result may then not replace it.
     *
     * @param warning says which they are, and how to get them if there is a way
     */
    public void leaveUnread(String warning) {
        keepIntact(warning);
        warn(warning);
    }

    /** Keeps a result from replacing the file, with no warning: the user chose a part, or other files depend on it. */
    public void keepIntact(String reason) {
        unread.add(reason);
    }

    public List<String> unread() {
        return List.copyOf(unread);
    }

    /** Notes lesser contents that are not read, such as previews. A result may replace them unless its writer asks. */
    public void passOver(String what) {
        passedOver = Optional.of(what);
    }

    /** Warns of bytes past the end that the header gives, which may be further arrays. */
    public void ignoreBytes(double count, String after) {
        String warning = "%,.0f bytes after %s are ignored".formatted(count, after);
        passOver(warning);
        warn(warning);
    }

    public Optional<String> passedOver() {
        return passedOver;
    }

    public long size() {
        return size;
    }

    public FileRefusedException bad(String reason) {
        return bad(0, reason);
    }

    public FileRefusedException bad(long line, String reason) {
        return new FileRefusedException(line, reason);
    }

    public void warn(String warning) {
        settings.warnings().accept(warning);
    }

    /** Returns the first bytes, each as a character. */
    public String head(int length) throws IOException {
        return new String(bytes(0, Math.min(length, size)), ISO_8859_1);
    }

    public boolean startsWith(String... signatures) throws IOException {
        return Arrays.stream(signatures).anyMatch(head(16)::startsWith);
    }

    /** Returns the bytes from a position to the end. */
    public InputStream stream(long position) throws FileRefusedException {
        return stream(position, size - position);
    }

    /** Returns a part of the file. The stream needs no closing, and threads may each read one at once. */
    public InputStream stream(long position, long length) throws FileRefusedException {
        requireBytes(position, (double) length);
        return new BufferedInputStream(
                new RangeStream(position, position + length), Math.clamp(length, 1, STREAM_BUFFER_BYTES));
    }

    private final class RangeStream extends InputStream {
        private final long end;
        private long position;

        RangeStream(long position, long end) {
            this.position = position;
            this.end = end;
        }

        @Override
        public int read() throws IOException {
            return position < end ? bytes(position++, 1)[0] & 0xff : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = (int) Math.min(length, end - position);
            readFully(position, ByteBuffer.wrap(target, offset, count));
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }
    }

    public byte[] bytes(long position, long length) throws IOException {
        requireBytes(position, (double) length);
        if (length > MAX_LENGTH) {
            throw bad("a part of %,d bytes is too large: the most is 2 GiB".formatted(length));
        }
        byte[] bytes = new byte[(int) length];
        readFully(position, ByteBuffer.wrap(bytes));
        return bytes;
    }

    @Override
    public void readFully(long position, ByteBuffer target) throws IOException {
        requireBytes(position, target.remaining());
        contents.readFully(position, target);
    }

    /** Throws unless the file has these bytes. Sizes are doubles, so that products of them cannot overflow. */
    public void requireBytes(long position, double length) throws FileRefusedException {
        if (position < 0 || length < 0) {
            throw bad("the file is corrupt: it gives a negative place or length");
        }
        if (position + length > size) {
            throw cutOff(position + length);
        }
    }

    private FileRefusedException cutOff(double needed) {
        return bad("the file is cut off, or its header is wrong: it has %,d bytes, but needs at least %,.0f"
                .formatted(size, needed));
    }

    public void requireWithinLimit(Header header) throws FileRefusedException {
        requireWithinLimit(header.size() + " of " + header.format(), header.bytes());
    }

    public void requireWithinLimit(Object contents, double bytes) throws FileRefusedException {
        if (bytes > settings.maxBytes()) {
            String fix = "if the file is sound, raise it with --max-size or FileOptions.withMaxBytes";
            throw bad("%s would take %,.0f bytes, but the size limit is %,d: %s"
                    .formatted(contents, bytes, settings.maxBytes(), fix));
        }
    }

    /** Returns the length of an axis, or throws if no image or matrix can have it. */
    public int axis(String name, long length) throws FileRefusedException {
        if (length < 1 || length > MAX_LENGTH) {
            throw bad("the %s is %d, but must be from 1 to %,d".formatted(name, length, MAX_LENGTH));
        }
        return (int) length;
    }

    /** Returns the size of a row's buffer, or throws if it is over {@link #MAX_ROW_BYTES}. */
    public int rowBytes(double bytes) throws FileRefusedException {
        if (bytes > MAX_ROW_BYTES) {
            throw bad("one row would take %,.0f bytes, but the most is %,d".formatted(bytes, MAX_ROW_BYTES));
        }
        return (int) bytes;
    }

    /** Returns a new image that the decoder has filled. */
    public Image decode(Format format, Size extent, PackedPixels.Action decoder) throws IOException {
        requireWithinLimit(Header.of(format, extent));
        return filled(Image.of(format, extent), format, decoder);
    }

    /** Returns a new buffer that the decoder has filled. */
    public <B extends Buffer> B decode(
            Format format, long length, LongFunction<B> allocator, PackedPixels.Action decoder) throws IOException {
        requireWithinLimit("%,d values of %s".formatted(length, format), (double) length * format.pixelBytes());
        return filled(allocator.apply(length), format, decoder);
    }

    /** If the decoder fails, the memory is freed at once. */
    private static <D extends Data> D filled(D data, Format format, PackedPixels.Action decoder) throws IOException {
        try {
            PackedPixels.lend(data::write, format, decoder);
            return data;
        } catch (IOException | RuntimeException | Error e) {
            data.close();
            throw e;
        }
    }
}
