package dev.texel.zarr.codec;

import io.airlift.compress.v3.xxhash.XxHash64JavaHasher;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.airlift.compress.v3.zstd.ZstdNativeCompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Zstandard frames, as RFC 8878 lays them out. */
public final class Zstd {
    private static final int MAGIC = 0xfd2fb528;
    private static final int DESCRIPTOR = 4;
    private static final int HAS_CHECKSUM = 0x04;
    private static final int SINGLE_SEGMENT = 0x20;
    private static final int BLOCK_HEADER_BYTES = 3;

    /** A block of 4 bytes can repeat one of them 128 Ki times. */
    private static final long BEST_RATIO = 1 << 15;

    private Zstd() {}

    /** Starts to load the native library, which takes as long as opening an input does. */
    public static void loadAhead() {
        Thread.ofPlatform().name("texel-zstd").daemon().start(ZstdNativeCompressor::isEnabled);
    }

    /** Unpacks, as a {@link BytesCodec} does. */
    public static byte[] decode(byte[] stored, int limit) throws IOException {
        byte[] plain = new byte[(int) Math.min(limit, stored.length * BEST_RATIO)];
        int length = decode(stored, 0, stored.length, plain, 0, plain.length);
        return length == plain.length ? plain : Arrays.copyOf(plain, length);
    }

    static int decode(byte[] stored, int from, int length, byte[] plain, int into, int room) throws IOException {
        try {
            return ZstdDecompressor.create().decompress(stored, from, length, plain, into, room);
        } catch (RuntimeException e) {
            String reason = String.valueOf(e.getMessage());
            throw reason.contains("too small")
                    ? BytesCodec.tooLarge()
                    : new IOException(
                            "zstd cannot unpack it (%s)"
                                    .formatted(reason.replaceAll("^Unknown.*?: |: offset=\\d+$", "")),
                            e);
        }
    }

    /** Returns the size of a buffer that can take any frame of this many bytes. */
    public static int roomFor(int length) {
        return length + length / 128 + 512;
    }

    /** Packs bytes as a frame with a checksum, which the library cannot be asked for. Returns its length. */
    public static int encode(byte[] plain, int level, byte[] frame) {
        // Where the native library cannot be loaded, there is one level.
        ZstdCompressor compressor =
                ZstdNativeCompressor.isEnabled() ? ZstdCompressor.create(level) : ZstdCompressor.create();
        int length = compressor.compress(plain, 0, plain.length, frame, 0, frame.length - Integer.BYTES);
        if ((frame[DESCRIPTOR] & HAS_CHECKSUM) != 0) {
            return length;
        }
        frame[DESCRIPTOR] |= HAS_CHECKSUM;
        int checksum = (int) XxHash64JavaHasher.hash(plain, 0, plain.length, 0);
        ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN).putInt(length, checksum);
        return length + Integer.BYTES;
    }

    /** Tells, from the blocks' headers alone, whether a frame of {@link #encode} has all of its bytes. */
    public static boolean isWhole(StoredBytes frame) throws IOException {
        if (frame.size() < DESCRIPTOR + 1 || frame.number(0, Integer.BYTES) != MAGIC) {
            return false;
        }
        int descriptor = frame.number(DESCRIPTOR, 1);
        boolean single = (descriptor & SINGLE_SEGMENT) != 0;
        int sizeCode = descriptor >> 6;
        // A window's size, a content size or both follow, and no dictionary.
        long at = DESCRIPTOR + 1L + (single ? 0 : 1) + (sizeCode > 0 ? 1 << sizeCode : single ? 1 : 0);
        while (at + BLOCK_HEADER_BYTES <= frame.size()) {
            int block = frame.number(at, BLOCK_HEADER_BYTES);
            boolean repeats = (block >> 1 & 3) == 1;
            at += BLOCK_HEADER_BYTES + (repeats ? 1 : block >> 3);
            if ((block & 1) == 1) {
                return at + Integer.BYTES == frame.size();
            }
        }
        return false;
    }
}
