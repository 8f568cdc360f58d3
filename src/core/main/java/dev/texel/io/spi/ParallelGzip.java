package dev.texel.io.spi;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes one gzip stream on all cores. Blocks of a fixed length are packed apart, and each ends on a whole byte, so
 * they can be joined, and the number of cores changes nothing.
 */
public final class ParallelGzip extends OutputStream {
    private static final int BLOCK_BYTES = 1 << 18;

    /** Deflate, with no name and no date. */
    private static final String START = "1f8b08000000000000ff";

    /** An empty block that is marked as the last. */
    private static final short END = 3;

    private final OutputStream target;
    private final ByteBuffer waiting =
            ByteBuffer.allocate(BLOCK_BYTES * Math.min(2 * Runtime.getRuntime().availableProcessors(), 64));
    private final CRC32 checksum = new CRC32();
    private long length;

    public interface Writer {
        void write(OutputStream unpacked) throws IOException;
    }

    private ParallelGzip(OutputStream target) {
        this.target = target;
    }

    /** Appends a whole stream to the target, and leaves that open. */
    public static void write(OutputStream target, Writer writer) throws IOException {
        target.write(HexFormat.of().parseHex(START));
        var gzip = new ParallelGzip(target);
        writer.write(gzip);
        gzip.packWaiting();
        target.write(ByteBuffer.allocate(10)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort(END)
                .putInt((int) gzip.checksum.getValue())
                .putInt((int) gzip.length)
                .array());
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        checksum.update(bytes, offset, count);
        length += count;
        for (int done = 0; done < count; ) {
            int part = Math.min(count - done, waiting.remaining());
            waiting.put(bytes, offset + done, part);
            done += part;
            if (!waiting.hasRemaining()) {
                packWaiting();
            }
        }
    }

    private void packWaiting() throws IOException {
        int filled = waiting.position();
        byte[][] blocks = new byte[Math.ceilDiv(filled, BLOCK_BYTES)][];
        ParallelIo.forEach(blocks.length, i -> {
            int start = i * BLOCK_BYTES;
            blocks[i] = pack(waiting.slice(start, Math.min(BLOCK_BYTES, filled - start)));
        });
        for (byte[] block : blocks) {
            target.write(block);
        }
        waiting.clear();
    }

    /** Measured values are noisy, so harder work than the fastest level's saves few bytes. */
    private static byte[] pack(ByteBuffer block) {
        var packed = new ByteArrayOutputStream();
        byte[] piece = new byte[1 << 16];
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED, true)) {
            deflater.setInput(block);
            for (int count = piece.length; count == piece.length; ) {
                count = deflater.deflate(piece, 0, piece.length, Deflater.SYNC_FLUSH);
                packed.write(piece, 0, count);
            }
        }
        return packed.toByteArray();
    }
}
