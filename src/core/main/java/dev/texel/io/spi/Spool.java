package dev.texel.io.spi;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.texel.data.Header;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A dataset's raw planes in a temporary file, between a stream that has one order and chunks that have another. */
public final class Spool implements Closeable {
    public static final Path TEMPORARY_FOLDER = Path.of(System.getProperty("java.io.tmpdir"));

    private final FileChannel channel;
    private final RawPlanes planes;

    private Spool(FileChannel channel, Header header) {
        this.channel = channel;
        this.planes = RawPlanes.from(0, header, ByteOrder.nativeOrder(), ByteStore.of(channel, 0));
    }

    public static Spool in(Path folder, Header header) throws IOException {
        return new Spool(temporaryFile(folder), header);
    }

    /** Opens a file that only its user can read. On POSIX systems it has no name, so not even a kill leaves it behind. */
    public static FileChannel temporaryFile(Path folder) throws IOException {
        return FileChannel.open(Files.createTempFile(folder, ".texel-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
    }

    public RawPlanes planes() {
        return planes;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
