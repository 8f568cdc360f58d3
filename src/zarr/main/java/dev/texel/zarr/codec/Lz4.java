package dev.texel.zarr.codec;

import io.airlift.compress.v3.lz4.Lz4Decompressor;
import java.io.IOException;
import java.util.Arrays;

/** LZ4 blocks. */
public final class Lz4 {
    private static final long BEST_RATIO = 255;

    private Lz4() {}

    /** Unpacks a block that follows its length, as numcodecs writes one. It is a {@link BytesCodec}. */
    public static byte[] decode(byte[] stored, int limit) throws IOException {
        int length = stored.length < Integer.BYTES ? -1 : StoredBytes.of(stored).number(0, Integer.BYTES);
        if (length > limit) {
            throw BytesCodec.tooLarge();
        }
        if (length < 0 || length > stored.length * BEST_RATIO) {
            throw new IOException("it is cut off");
        }
        byte[] plain = new byte[length];
        int unpacked = decode(stored, Integer.BYTES, stored.length - Integer.BYTES, plain, 0, length);
        return unpacked == length ? plain : Arrays.copyOf(plain, unpacked);
    }

    static int decode(byte[] stored, int from, int length, byte[] plain, int into, int room) throws IOException {
        try {
            return Lz4Decompressor.create().decompress(stored, from, length, plain, into, room);
        } catch (RuntimeException e) {
            throw new IOException("LZ4 cannot unpack it", e);
        }
    }
}
