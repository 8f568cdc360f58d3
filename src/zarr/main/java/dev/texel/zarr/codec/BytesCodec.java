package dev.texel.zarr.codec;

import java.io.IOException;

/** Undoes a compression, a checksum or another step from bytes to bytes. Threads may share one. */
public interface BytesCodec {
    /**
     * Returns the bytes as they were before this step.
     *
     * @throws IOException if they are damaged, or would be more than the limit
     */
    byte[] decode(byte[] stored, int limit) throws IOException;

    /** Returns the failure of a chunk that passes its limit. */
    static IOException tooLarge() {
        return new IOException("it unpacks to more than its shape holds");
    }
}
