package dev.texel.io.png;

import dev.texel.data.Header;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.ParallelIo;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Adler32;
import java.util.zip.Deflater;

/**
 * Writes PNG. Bands of rows are compressed on all cores, where ImageIO would use one; each ends on a byte boundary,
 * so that they join into one Deflate stream. The bytes do not depend on the number of cores.
 */
final class PngWriter {
    private static final int BAND_BYTES = 1 << 19;
    private static final int LEVEL = 3;
    private static final byte PAETH = 4;

    private final PackedPixels pixels;
    private final int width;
    private final int height;
    private final int rowBytes;
    private final int bandRows;
    private final boolean indexed;

    private PngWriter(Header header, PackedPixels pixels) {
        this.pixels = pixels;
        this.width = header.size().width();
        this.height = header.size().height();
        this.rowBytes = width * pixels.packedBytes();
        this.bandRows = Math.min(height, Math.ceilDiv(BAND_BYTES, rowBytes));
        this.indexed = PngDescription.palette(header).isPresent();
    }

    static void write(Header header, PackedPixels pixels, OutputFile output) throws IOException {
        output.print(PngChunk.SIGNATURE);
        PngDescription.write(header, pixels, output);
        new PngWriter(header, pixels).writeRows(output);
        new PngChunk("IEND", new byte[0]).writeTo(output);
    }

    private void writeRows(OutputFile output) throws IOException {
        int bands = Math.ceilDiv(height, bandRows);
        int atOnce = Math.min(bands, 2 * Runtime.getRuntime().availableProcessors());
        List<Band> batch = Stream.generate(Band::new).limit(atOnce).toList();
        Adler32 checksum = new Adler32();
        new PngChunk("IDAT", new byte[] {0x78, 0x5e}).writeTo(output); // zlib's header
        for (int done = 0; done < bands; done += atOnce) {
            int first = done;
            int count = Math.min(atOnce, bands - first);
            ParallelIo.forEach(count, i -> batch.get(i).encode((first + i) * bandRows));
            for (Band band : batch.subList(0, count)) {
                checksum.update(band.filtered, 0, band.filteredBytes);
                PngChunk.write("IDAT", band.compressed, band.compressedBytes, output);
            }
        }
        ByteBuffer trailer = ByteBuffer.allocate(4).putInt((int) checksum.getValue());
        new PngChunk("IDAT", trailer.array()).writeTo(output);
    }

    /** Buffers that are reused for band after band. A quarter more is ample, even for data that do not compress. */
    private final class Band {
        final byte[] filtered = new byte[bandRows * (rowBytes + 1)];
        final byte[] compressed = new byte[filtered.length + filtered.length / 4 + 1024];
        int filteredBytes;
        int compressedBytes;

        void encode(int top) {
            int rows = Math.min(bandRows, height - top);
            byte[][] pair = new byte[2][rowBytes];
            if (top > 0) {
                fetch(top - 1, pair[1]);
            }
            for (int y = 0; y < rows; y++) {
                fetch(top + y, pair[y % 2]);
                filter(pair[y % 2], pair[1 - y % 2], filtered, y * (rowBytes + 1));
            }
            filteredBytes = rows * (rowBytes + 1);
            try (Deflater deflater = new Deflater(LEVEL, true)) {
                deflater.setInput(filtered, 0, filteredBytes);
                if (top + rows == height) {
                    deflater.finish();
                }
                compressedBytes = deflater.deflate(compressed, 0, compressed.length, Deflater.SYNC_FLUSH);
            }
        }
    }

    private void fetch(int y, byte[] row) {
        pixels.get((long) y * width, width, row, ByteOrder.BIG_ENDIAN);
    }

    private void filter(byte[] row, byte[] above, byte[] target, int start) {
        if (indexed) { // indices are not near their neighbours', so predicting them does harm
            System.arraycopy(row, 0, target, start + 1, row.length);
            return;
        }
        int back = pixels.packedBytes();
        target[start] = PAETH;
        for (int i = 0; i < back; i++) {
            target[start + 1 + i] = (byte) (row[i] - above[i]);
        }
        for (int i = back; i < row.length; i++) {
            target[start + 1 + i] =
                    (byte) (row[i] - paeth(row[i - back] & 0xff, above[i] & 0xff, above[i - back] & 0xff));
        }
    }

    /** Chooses with masks, since on a photograph no branch here can be predicted. */
    private static int paeth(int left, int up, int corner) {
        int toLeft = Math.abs(up - corner);
        int toUp = Math.abs(left - corner);
        int toCorner = Math.abs(left + up - 2 * corner);
        int nearer = left ^ ((left ^ up) & ((toUp - toLeft) >> 31));
        return nearer ^ ((nearer ^ corner) & ((toCorner - Math.min(toLeft, toUp)) >> 31));
    }
}
