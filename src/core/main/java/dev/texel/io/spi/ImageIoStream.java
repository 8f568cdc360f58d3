package dev.texel.io.spi;

import java.io.IOException;
import java.nio.ByteBuffer;
import javax.imageio.stream.ImageInputStreamImpl;

/** An input file as a stream for ImageIO, with nothing kept in memory but a small buffer. */
public final class ImageIoStream extends ImageInputStreamImpl {
    private final InputFile input;
    private final byte[] head;
    private final long from;
    private final long size;
    private final byte[] buffer = new byte[1 << 16];
    private long start;
    private int filled;
    private long length;

    public ImageIoStream(InputFile input) {
        this(input, new byte[0], 0, input.size());
    }

    /** Gives other first bytes and then a part of the file, so that a codec sees only what it should act on. */
    public ImageIoStream(InputFile input, byte[] head, long from, long to) {
        this.input = input;
        this.head = head;
        this.from = from;
        this.size = head.length + to - from;
        this.length = size;
    }

    /** Makes {@link #length} claim more than any file has. Reads still stop at the true end. */
    void hideLength() {
        length = 1L << 50;
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public int read() throws IOException {
        return buffered() == 0 ? -1 : buffer[(int) (streamPos++ - start)] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int done = 0;
        while (done < length && buffered() > 0) {
            int count = Math.min(length - done, buffered());
            System.arraycopy(buffer, (int) (streamPos - start), target, offset + done, count);
            streamPos += count;
            done += count;
        }
        return done == 0 && length > 0 ? -1 : done;
    }

    private int buffered() throws IOException {
        bitOffset = 0;
        if (streamPos < start || streamPos >= start + filled) {
            start = streamPos;
            filled = Math.clamp((start < head.length ? head.length : size) - start, 0, buffer.length);
            if (start < head.length) {
                ByteBuffer.wrap(head).get((int) start, buffer, 0, filled);
            } else if (filled > 0) {
                input.readFully(from + start - head.length, ByteBuffer.wrap(buffer, 0, filled));
            }
        }
        return (int) (start + filled - streamPos);
    }
}
