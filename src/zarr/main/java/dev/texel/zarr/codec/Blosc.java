package dev.texel.zarr.codec;

import java.io.IOException;
import java.util.Arrays;

/** A frame of Blosc 1: a header, the places of its blocks, and the blocks, each shuffled and packed by itself. */
public final class Blosc {
    private static final int HEADER_BYTES = 16;
    private static final int NEWEST_VERSION = 2;
    private static final int BYTE_SHUFFLE = 0x01;
    private static final int PLAIN = 0x02;
    private static final int BIT_SHUFFLE = 0x04;
    private static final int UNSPLIT = 0x10;

    /** Only a full block of small elements, and of enough of them, is split into a stream for each of their bytes. */
    private static final int MOST_STREAMS = 16;

    private static final int SHORTEST_STREAM = 128;

    private final byte[] frame;
    private final int flags;
    private final int elementBytes;
    private final int blockBytes;

    private Blosc(byte[] frame) throws IOException {
        this.frame = frame;
        this.blockBytes = word(8);
        this.flags = frame[2] & 0xff;
        this.elementBytes = frame[3] & 0xff;
    }

    /** Unpacks, as a {@link BytesCodec} does. */
    public static byte[] decode(byte[] stored, int limit) throws IOException {
        return new Blosc(stored).unpack(limit);
    }

    private byte[] unpack(int limit) throws IOException {
        int length = word(4);
        if (frame[0] < 1 || frame[0] > NEWEST_VERSION || elementBytes == 0 || blockBytes == 0) {
            throw new IOException("it is no frame of Blosc 1");
        } else if (length > limit) {
            throw BytesCodec.tooLarge();
        }
        require(0, word(12));
        if ((flags & PLAIN) != 0) {
            require(HEADER_BYTES, length);
            return Arrays.copyOfRange(frame, HEADER_BYTES, HEADER_BYTES + length);
        }
        int blocks = Math.ceilDiv(length, blockBytes);
        require(HEADER_BYTES, (long) blocks * Integer.BYTES);
        byte[] plain = new byte[length];
        byte[] block = new byte[Math.min(blockBytes, length)];
        for (int i = 0; i < blocks; i++) {
            int into = i * blockBytes;
            int count = Math.min(blockBytes, length - into);
            unpackBlock(word(HEADER_BYTES + i * Integer.BYTES), block, count);
            if ((flags & BYTE_SHUFFLE) != 0 && elementBytes > 1) {
                Shuffle.undoBytes(block, count, elementBytes, plain, into);
            } else if ((flags & BIT_SHUFFLE) != 0) {
                Shuffle.undoBits(block, count, elementBytes, plain, into);
            } else {
                System.arraycopy(block, 0, plain, into, count);
            }
        }
        return plain;
    }

    private void unpackBlock(int start, byte[] block, int count) throws IOException {
        boolean split = (flags & UNSPLIT) == 0
                && count == blockBytes
                && elementBytes <= MOST_STREAMS
                && count / elementBytes >= SHORTEST_STREAM;
        int streams = split ? elementBytes : 1;
        int each = count / streams;
        int unpacked = 0;
        for (int stream = 0, at = start; stream < streams; stream++) {
            int packed = word(at);
            at += Integer.BYTES;
            require(at, packed);
            unpacked += unpackStream(at, packed, block, stream * each, each);
            at += packed;
        }
        if (unpacked != count) {
            throw new IOException("one of its blocks has the wrong length");
        }
    }

    private int unpackStream(int from, int packed, byte[] block, int into, int room) throws IOException {
        if (packed == room) {
            System.arraycopy(frame, from, block, into, room);
            return room;
        }
        return switch (flags >> 5) {
            case 0 -> BloscLz.decode(frame, from, packed, block, into, room);
            case 1 -> Lz4.decode(frame, from, packed, block, into, room);
            case 3 -> {
                byte[] plain = Deflate.decode(frame, from, packed, room);
                System.arraycopy(plain, 0, block, into, plain.length);
                yield plain.length;
            }
            case 4 -> Zstd.decode(frame, from, packed, block, into, room);
            default -> throw new IOException("its Blosc compressor is none of blosclz, lz4, lz4hc, zlib and zstd");
        };
    }

    /** Returns a place or a length. */
    private int word(int at) throws IOException {
        require(at, Integer.BYTES);
        int word = StoredBytes.of(frame).number(at, Integer.BYTES);
        if (word < 0) {
            throw new IOException("it is no frame of Blosc 1");
        }
        return word;
    }

    private void require(long from, long length) throws IOException {
        if (from + length > frame.length) {
            throw new IOException("it is cut off");
        }
    }
}
