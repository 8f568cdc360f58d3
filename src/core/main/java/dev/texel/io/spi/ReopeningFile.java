package dev.texel.io.spi;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;

/**
 * A file that can still be read after an interrupt. The JDK closes a channel, for all threads, when one that reads it
 * is interrupted. Here only that thread's read fails, and the next opens the channel again.
 */
final class ReopeningFile implements ByteStore, Closeable {
    private final Opener opener;
    private FileChannel channel;
    private boolean closed;

    /** Opens another channel to the same bytes, or throws. */
    interface Opener {
        FileChannel open() throws IOException;
    }

    ReopeningFile(FileChannel channel, Opener opener) {
        this.channel = channel;
        this.opener = opener;
    }

    @Override
    public void readFully(long position, ByteBuffer target) throws IOException {
        while (true) {
            FileChannel open = channel();
            try {
                ByteStore.of(open, 0).readFully(position, target);
                return;
            } catch (ClosedChannelException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
    }

    private synchronized FileChannel channel() throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        if (!channel.isOpen()) {
            channel = opener.open();
        }
        return channel;
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        channel.close();
    }
}
