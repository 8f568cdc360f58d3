package dev.texel.io.tiff;

import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.ParallelIo;
import dev.texel.io.spi.RawPlanes;
import dev.texel.io.spi.Spool;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's strips, compressed on all cores. They wait in memory or in a temporary file, since the directory that
 * gives their lengths comes first, and a stream cannot go back to it.
 *
 * <p>No predictor is used: all but recent versions of ImageJ ignore one under Deflate, and show the differences.
 */
final class DeflatedStrips implements Closeable {
    /** It searches a quarter as far for matches as the usual 6, and its files are about as small. */
    private static final int LEVEL = 5;

    private static final int MOST_IN_MEMORY = 1 << 24;
    private static final int STRIPS_AT_ONCE = 4 * Runtime.getRuntime().availableProcessors();

    private final Header header;
    private final int rows;
    private final int perPage;
    private final long[] ends;
    private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private final @Nullable FileChannel file;

    /** The header has the planes in the file's order. */
    DeflatedStrips(Header header, int rows, OutputFile output) throws IOException {
        this.header = header;
        this.rows = rows;
        this.perPage = Math.ceilDiv(header.size().height(), rows);
        this.ends = new long[Math.multiplyExact(perPage, header.stackedSize().depth()) + 1];
        Path folder = output.path().map(Path::getParent).orElse(Spool.TEMPORARY_FOLDER);
        this.file = RawPlanes.bytes(header) > MOST_IN_MEMORY ? Spool.temporaryFile(folder) : null;
    }

    void compress(Decoder pixels) throws IOException {
        int depth = header.size().depth();
        int[] slices = new int[header.stackedSize().depth()];
        for (int slice = 0; slice < slices.length; slice++) {
            slices[(int) header.plane(slice / depth, slice % depth)] = slice;
        }
        OutputStream store = file == null ? memory : Channels.newOutputStream(file);
        for (int done = 0; done < ends.length - 1; done += STRIPS_AT_ONCE) {
            int first = done;
            byte[][] packed = new byte[Math.min(STRIPS_AT_ONCE, ends.length - 1 - first)][];
            ParallelIo.forEach(packed.length, i -> {
                int slice = slices[(first + i) / perPage];
                packed[i] = compress(pixels, slice / depth, slice % depth, (first + i) % perPage * rows);
            });
            for (int i = 0; i < packed.length; i++) {
                store.write(packed[i]);
                ends[first + i + 1] = ends[first + i] + packed[i].length;
            }
        }
    }

    private byte[] compress(Decoder pixels, int frame, int z, int y) throws IOException {
        Region strip = new Region(
                0, y, z, header.size().width(), Math.min(rows, header.size().height() - y), 1);
        var packed = new ByteArrayOutputStream();
        try (Deflater deflater = new Deflater(LEVEL);
                var stream = new DeflaterOutputStream(packed, deflater, 1 << 14)) {
            PackedPixels.withRoomFor(header.format(), strip.count(), room -> {
                pixels.read(frame, strip, room);
                room.writeTo(stream, TiffField.ORDER);
            });
        }
        return packed.toByteArray();
    }

    /** Returns the bytes of all strips before one. */
    long start(long strip) {
        return ends[(int) strip];
    }

    void copyTo(OutputStream output) throws IOException {
        if (file == null) {
            memory.writeTo(output);
        } else {
            Channels.newInputStream(file.position(0)).transferTo(output);
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
