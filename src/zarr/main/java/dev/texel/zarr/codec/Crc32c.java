package dev.texel.zarr.codec;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** A checksum that follows the bytes. */
public final class Crc32c {
    public static final int BYTES = 4;

    private Crc32c() {}

    /** Checks and removes it, as a {@link BytesCodec} does. */
    public static byte[] decode(byte[] stored, int limit) throws IOException {
        int length = stored.length - BYTES;
        if (length > limit) {
            throw BytesCodec.tooLarge();
        }
        if (length < 0 || words(stored).getInt(length) != of(stored, length)) {
            throw new IOException("its checksum is wrong");
        }
        return Arrays.copyOf(stored, length);
    }

    /** Returns bytes with their checksum. */
    public static byte[] encode(byte[] plain) {
        byte[] stored = Arrays.copyOf(plain, plain.length + BYTES);
        words(stored).putInt(plain.length, of(plain, plain.length));
        return stored;
    }

    private static ByteBuffer words(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int of(byte[] bytes, int length) {
        CRC32C sum = new CRC32C();
        sum.update(bytes, 0, length);
        return (int) sum.getValue();
    }
}
