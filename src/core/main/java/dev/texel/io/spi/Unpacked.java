package dev.texel.io.spi;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that a file has as one stream, such as gzip or text. They are unpacked once, when the first is asked for: into
 * memory if they are few, and else into a temporary file.
 */
public final class Unpacked implements ByteStore {
    private static final int MAX_IN_MEMORY = 1 << 22;

    private final InputFile input;
    private final long length;
    private final Unpacker unpacker;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable ByteStore store;
    private @Nullable FileRefusedException refusal;

    /** Writes all of the bytes and no more, or throws. */
    public interface Unpacker {
        void unpack(OutputStream target) throws IOException;
    }

    /** The caller has checked that the file is long enough to stand for this many bytes. */
    public Unpacked(InputFile input, long length, Unpacker unpacker) {
        this.input = input;
        this.length = length;
        this.unpacker = unpacker;
    }

    @Override
    public void readFully(long position, ByteBuffer target) throws IOException {
        store().readFully(position, target);
    }

    private ByteStore store() throws IOException {
        lock.lock();
        try {
            if (refusal != null) {
                throw refusal;
            }
            if (store == null) {
                store = length <= MAX_IN_MEMORY
                        ? inMemory()
                        : input.closeLater(new ReopeningFile(onDisk(), this::onDisk));
            }
            return store;
        } catch (FileRefusedException e) {
            if (!Thread.currentThread().isInterrupted()) {
                refusal = e; // so that each thread does not unpack the file again, to find the same fault
            }
            throw e;
        } finally {
            lock.unlock();
        }
    }

    private ByteStore inMemory() throws IOException {
        var bytes = UnsynchronizedByteArrayOutputStream.builder()
                .setBufferSize((int) length)
                .get();
        unpacker.unpack(bytes);
        return ByteStore.of(bytes.toByteArray());
    }

    private FileChannel onDisk() throws IOException {
        long free = Spool.TEMPORARY_FOLDER.toFile().getUsableSpace();
        if (free > 0 && length > free) {
            throw input.bad("it unpacks to %,d bytes, but %s has only %,d free: set java.io.tmpdir to another folder"
                    .formatted(length, Spool.TEMPORARY_FOLDER, free));
        }
        FileChannel channel = input.closeLater(Spool.temporaryFile(Spool.TEMPORARY_FOLDER));
        var stream = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 18);
        unpacker.unpack(stream);
        stream.flush();
        return channel;
    }
}
