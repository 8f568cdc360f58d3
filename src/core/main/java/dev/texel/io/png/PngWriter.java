package dev.texel.io.png;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Alpha;
import dev.texel.data.Image;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.ParallelIo;
import dev.texel.io.spi.SampleRow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Adler32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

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
    private final Alpha alpha;

    private PngWriter(PackedPixels pixels, AnnotatedImage picture) {
        this.pixels = pixels;
        this.width = picture.image().width();
        this.height = picture.image().height();
        this.rowBytes = width * pixels.packedBytes();
        this.bandRows = Math.min(height, Math.ceilDiv(BAND_BYTES, rowBytes));
        this.alpha = picture.alpha();
    }

    static void write(AnnotatedImage picture, OutputFile output) throws IOException {
        output.print(PngChunk.SIGNATURE);
        header(picture.image()).writeTo(output);
        for (AnnotatedImage.ColourHint hint : picture.colourHints()) {
            if (hint instanceof PngChunk chunk) {
                chunk.writeTo(output);
            }
        }
        if (picture.profile().isPresent()) {
            profile(picture.profile().get()).writeTo(output);
        }
        if (picture.alpha() == Alpha.PREMULTIPLIED) {
            output.warn("PNG has no premultiplied alpha, so the colours are divided by it");
        }
        PackedPixels.read(picture.image(), pixels -> new PngWriter(pixels, picture).writeRows(output));
        new PngChunk("IEND", new byte[0]).writeTo(output);
    }

    private static PngChunk header(Image image) {
        int colourType = List.of(0, 4, 2, 6).get(image.format().channels() - 1);
        ByteBuffer header = ByteBuffer.allocate(13).putInt(image.width()).putInt(image.height());
        header.put((byte) (8 * image.format().component().bytes())).put((byte) colourType);
        return new PngChunk("IHDR", header.array());
    }

    private static PngChunk profile(byte[] icc) throws IOException {
        var data = new ByteArrayOutputStream();
        data.write("ICC profile\0\0".getBytes(ISO_8859_1));
        try (var deflated = new DeflaterOutputStream(data)) {
            deflated.write(icc);
        }
        return new PngChunk("iCCP", data.toByteArray());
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
        if (alpha == Alpha.PREMULTIPLIED) {
            divideByAlpha(row);
        }
    }

    private void divideByAlpha(byte[] row) {
        SampleRow samples = new SampleRow(row, pixels.format().component().bytes(), ByteOrder.BIG_ENDIAN);
        int channels = pixels.format().channels();
        long white = pixels.format().component().scale();
        for (int first = 0; first < width * channels; first += channels) {
            long opacity = samples.get(first + channels - 1);
            for (int i = first; i < first + channels - 1 && opacity > 0; i++) {
                samples.set(i, Math.min(white, (samples.get(i) * white + opacity / 2) / opacity));
            }
        }
    }

    private void filter(byte[] row, byte[] above, byte[] target, int start) {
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
