package dev.texel.io.webp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** Where the contents of one of a WebP's chunks lie. */
record RiffChunk(long start, long length) {
    /** Returns the first chunk of each name between two positions. */
    static Map<String, RiffChunk> within(InputFile input, long from, long to) throws IOException {
        Map<String, RiffChunk> chunks = new HashMap<>();
        for (long at = from; at + 8 <= to; ) {
            ByteBuffer head = new RiffChunk(at, 8).head(input, 8);
            var chunk = new RiffChunk(at + 8, Integer.toUnsignedLong(head.getInt(4)));
            input.requireBytes(chunk.start, (double) chunk.length);
            chunks.putIfAbsent(ISO_8859_1.decode(head.limit(4)).toString(), chunk);
            at = chunk.end() + chunk.length % 2;
        }
        return chunks;
    }

    long end() {
        return start + length;
    }

    /** Returns the first bytes, or throws if there are fewer. */
    ByteBuffer head(InputFile input, int count) throws IOException {
        if (length < count) {
            throw input.bad("the file is corrupt: the chunk at byte %,d is too short".formatted(start - 8));
        }
        return ByteBuffer.wrap(input.bytes(start, count)).order(ByteOrder.LITTLE_ENDIAN);
    }
}
