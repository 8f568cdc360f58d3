package dev.texel.zarr.array;

import dev.texel.zarr.codec.Crc32c;
import dev.texel.zarr.codec.StoredBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/** How a shard says where its chunks lie: by an offset and a length for each, which are both -1 if it is missing. */
public record ShardIndex(int chunks, boolean atEnd, ByteOrder order, boolean checked) {
    public static final int ENTRY_BYTES = 2 * Long.BYTES;
    public static final long MISSING = -1;

    int bytes() {
        return chunks * ENTRY_BYTES + (checked ? Crc32c.BYTES : 0);
    }

    /** Returns a shard's entries, or throws if they are damaged. */
    public ByteBuffer read(StoredBytes shard) throws IOException {
        if (shard.size() < bytes()) {
            throw new IOException("it is cut off");
        }
        byte[] entries = shard.read(atEnd ? shard.size() - bytes() : 0, bytes());
        try {
            return ByteBuffer.wrap(checked ? Crc32c.decode(entries, entries.length) : entries)
                    .order(order);
        } catch (IOException e) {
            throw new IOException("its index is damaged or cut off", e);
        }
    }

    static Optional<StoredBytes> find(ByteBuffer entries, int chunk, StoredBytes shard) throws IOException {
        long offset = entries.getLong(chunk * ENTRY_BYTES);
        long length = entries.getLong(chunk * ENTRY_BYTES + Long.BYTES);
        if (offset == MISSING && length == MISSING) {
            return Optional.empty();
        } else if (offset < 0 || length < 0 || offset > shard.size() - length) {
            throw new IOException("the index points outside the shard");
        }
        return Optional.of(shard.part(offset, length));
    }
}
