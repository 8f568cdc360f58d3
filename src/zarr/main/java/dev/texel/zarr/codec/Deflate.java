package dev.texel.zarr.codec;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;

/** Deflate, within the wrappers of gzip and of zlib. */
public final class Deflate {
    private static final int BUFFER_BYTES = 1 << 16;

    private Deflate() {}

    /** Unpacks either kind, as a {@link BytesCodec} does. Some writers call the one by the other's name. */
    public static byte[] decode(byte[] stored, int limit) throws IOException {
        return decode(stored, 0, stored.length, limit);
    }

    static byte[] decode(byte[] stored, int from, int length, int limit) throws IOException {
        InputStream packed = new ByteArrayInputStream(stored, from, length);
        boolean gzip = length > 0 && stored[from] == 0x1f;
        try (InputStream plain = gzip ? new GZIPInputStream(packed, BUFFER_BYTES) : new InflaterInputStream(packed)) {
            byte[] bytes = plain.readNBytes(limit);
            if (plain.read() >= 0) {
                throw BytesCodec.tooLarge();
            }
            return bytes;
        } catch (EOFException e) {
            throw new IOException("it is cut off", e);
        }
    }

    /** Returns bytes in gzip's wrapper. */
    public static byte[] encode(byte[] plain, int level) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream(plain.length / 2);
        try (OutputStream gzip = new GZIPOutputStream(packed, BUFFER_BYTES) {
            {
                def.setLevel(level);
            }
        }) {
            gzip.write(plain);
        }
        return packed.toByteArray();
    }
}
