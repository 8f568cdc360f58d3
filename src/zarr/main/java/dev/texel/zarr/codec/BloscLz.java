package dev.texel.zarr.codec;

import java.io.IOException;

/**
 * Blosc's own compression. Each item starts with a byte whose top three bits are 0 for a run of literals, and otherwise
 * begin the length of a copy of earlier output. Its low five bits count the literals, or begin the copy's distance.
 */
final class BloscLz {
    private static final int LONG_COPY = 7;

    /** The largest distance of 13 bits, which says that 16 more bits add to it. */
    private static final int FAR = 0x1fff;

    private final byte[] stored;
    private final int end;
    private int next;

    private BloscLz(byte[] stored, int from, int end) {
        this.stored = stored;
        this.next = from;
        this.end = end;
    }

    static int decode(byte[] stored, int from, int length, byte[] plain, int into, int room) throws IOException {
        BloscLz input = new BloscLz(stored, from, from + length);
        int done = 0;
        while (input.next < input.end) {
            // The stream starts with literals, and there the top bits mark its version.
            int item = input.take() & (done == 0 ? 0x1f : 0xff);
            boolean literals = item >> 5 == 0;
            long count = literals ? item + 1 : input.copyLength(item >> 5);
            int distance = literals ? 0 : input.distance(item & 0x1f);
            if (count > room - done || distance > done) {
                throw new IOException("BloscLZ cannot unpack it");
            }
            for (int at = into + done, last = at + (int) count; at < last; at++) {
                plain[at] = literals ? (byte) input.take() : plain[at - distance];
            }
            done += (int) count;
        }
        return done;
    }

    private long copyLength(int start) throws IOException {
        long length = start + 2L;
        for (boolean more = start == LONG_COPY; more; ) {
            int step = take();
            length += step;
            more = step == 0xff;
        }
        return length;
    }

    private int distance(int high) throws IOException {
        int near = high << 8 | take();
        return 1 + near + (near == FAR ? take() << 8 | take() : 0);
    }

    private int take() throws IOException {
        if (next == end) {
            throw new IOException("it is cut off");
        }
        return stored[next++] & 0xff;
    }
}
