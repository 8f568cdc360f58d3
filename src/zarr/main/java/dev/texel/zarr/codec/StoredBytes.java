package dev.texel.zarr.codec;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;

/** A file, or a part of one. Threads may read it at once. */
public interface StoredBytes {
    long size();

    /** Returns a run of bytes, which lies within the size. */
    byte[] read(long from, int length) throws IOException;

    /** Returns a little-endian number of up to 4 bytes. */
    default int number(long from, int length) throws IOException {
        return ByteBuffer.wrap(Arrays.copyOf(read(from, length), Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
    }

    default StoredBytes part(long start, long length) {
        return new Part(this, start, length);
    }

    static StoredBytes of(byte[] bytes) {
        return new StoredBytes() {
            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public byte[] read(long from, int length) {
                return Arrays.copyOfRange(bytes, (int) from, (int) from + length);
            }
        };
    }

    /** Returns the bytes of a channel, which the caller closes. */
    static StoredBytes of(SeekableByteChannel channel) throws IOException {
        long size = channel.size();
        return new StoredBytes() {
            // The JDK reads through a native buffer as large as the request, and keeps that.
            private static final int MOST_AT_ONCE = 1 << 20;

            @Override
            public long size() {
                return size;
            }

            @Override
            public synchronized byte[] read(long from, int length) throws IOException {
                byte[] bytes = new byte[length];
                channel.position(from);
                for (int done = 0; done < length; ) {
                    int count = channel.read(ByteBuffer.wrap(bytes, done, Math.min(length - done, MOST_AT_ONCE)));
                    if (count < 0) {
                        throw new EOFException("it is cut off");
                    }
                    done += count;
                }
                return bytes;
            }
        };
    }

    /** A run of another's bytes. */
    record Part(StoredBytes whole, long start, long size) implements StoredBytes {
        @Override
        public byte[] read(long from, int length) throws IOException {
            return whole.read(start + from, length);
        }
    }
}
