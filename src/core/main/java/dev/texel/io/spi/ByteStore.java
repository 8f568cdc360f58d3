package dev.texel.io.spi;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Bytes that several threads may read, and perhaps write, at any position. A buffer's own position stays as it is. */
public interface ByteStore {
    /** Fills a buffer, or throws {@link EOFException}. */
    void readFully(long position, ByteBuffer target) throws IOException;

    default void writeFully(long position, ByteBuffer bytes) throws IOException {
        throw new UnsupportedOperationException("these bytes are only read");
    }

    /** Returns these bytes from a position on, for reading. */
    default ByteStore from(long start) {
        return (position, target) -> readFully(start + position, target);
    }

    static ByteStore of(byte[] bytes) {
        return (position, target) -> target.put(target.position(), bytes, (int) position, target.remaining());
    }

    /** Returns the bytes of a file from a position on. */
    static ByteStore of(FileChannel channel, long start) {
        return new ByteStore() {
            @Override
            public void readFully(long position, ByteBuffer target) throws IOException {
                for (int done = 0; done < target.remaining(); ) {
                    int count = channel.read(piece(target, done), start + position + done);
                    if (count < 0) {
                        throw new EOFException();
                    }
                    done += count;
                }
            }

            @Override
            public void writeFully(long position, ByteBuffer bytes) throws IOException {
                for (int done = 0; done < bytes.remaining(); ) {
                    done += channel.write(piece(bytes, done), start + position + done);
                }
            }
        };
    }

    /** Pieces on the heap are small, since the JDK copies each through a direct buffer of its size, and keeps that. */
    private static ByteBuffer piece(ByteBuffer buffer, int done) {
        int rest = buffer.remaining() - done;
        return buffer.slice(buffer.position() + done, buffer.isDirect() ? rest : Math.min(rest, 1 << 18));
    }
}
