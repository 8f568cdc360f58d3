package dev.texel.io.tiff;

import dev.texel.data.Component;
import dev.texel.data.Header;
import dev.texel.io.spi.Compressed;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.RawPlanes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * Writes a page for each plane, without seeking. The file has the first directory, every page's samples end to end, and
 * then the other directories. That is how ImageJ lays out a stack, and it reads no other in one run.
 */
final class TiffWriter {
    private static final int STRIP_BYTES = 1 << 18;
    private static final int DEFLATE = 8;

    private final Payload payload;
    private final OutputFile output;
    private final TiffDialect dialect;
    private final Header header;
    private final PageFields fields;
    private final long classicLimit;
    private final int pages;
    private final long rowBytes;

    /**
     * The strips of all pages.
     *
     * @param start gives the bytes of all strips before one
     */
    private record Strips(int compression, int rows, int perPage, LongUnaryOperator start) {}

    private interface Samples {
        void write() throws IOException;
    }

    /** A file of {@code classicLimit} bytes or more is BigTIFF or, if ImageJ can take it so, has one directory. */
    TiffWriter(TiffDialect dialect, Payload payload, OutputFile output, long classicLimit) throws IOException {
        this.payload = payload;
        this.output = output;
        this.dialect = dialect;
        this.header = payload.header().withOrder(dialect.order(payload.header()));
        if ((double) header.frames() * header.size().depth() > InputFile.MAX_LENGTH
                || RawPlanes.bytes(header) / STRIP_BYTES > InputFile.MAX_LENGTH / 4.0) {
            throw new FileRefusedException("a result of %s is too large for any disk".formatted(header));
        }
        this.fields = new PageFields(header, dialect, output);
        this.classicLimit = classicLimit;
        this.pages = header.stackedSize().depth();
        this.rowBytes = (long) header.size().width() * PackedPixels.packedBytes(header.format());
    }

    void write() throws IOException {
        // Past the limit ImageJ takes no compressed file, so only the user's own wish may risk making one.
        boolean risky = dialect == TiffDialect.IMAGEJ && RawPlanes.bytes(header) >= 0.99 * classicLimit;
        if (Compressed.isWanted(header, output.settings())
                && (!risky || output.settings().compression().isPresent())) {
            payload.lendStored(output, pixels -> {
                int rows = stripRows();
                try (DeflatedStrips packed = new DeflatedStrips(header, rows, output)) {
                    packed.compress(pixels);
                    write(new Strips(DEFLATE, rows, perPage(rows), packed::start), () -> packed.copyTo(output));
                }
            });
        } else {
            write(rawStrips(), () -> payload.writePlanes(output, header.axes(), TiffField.ORDER));
        }
    }

    /** ImageJ misreads a stack whose pages have several strips, so each has one, unless no reader could take that. */
    private Strips rawStrips() {
        long pageBytes = rowBytes * header.size().height();
        int rows = pageBytes <= InputFile.MAX_LENGTH ? header.size().height() : stripRows();
        int perPage = perPage(rows);
        return new Strips(1, rows, perPage, strip -> strip / perPage * pageBytes + strip % perPage * rows * rowBytes);
    }

    private int stripRows() {
        return Math.clamp(STRIP_BYTES / rowBytes, 1, header.size().height());
    }

    private int perPage(int rows) {
        return Math.ceilDiv(header.size().height(), rows);
    }

    private void write(Strips strips, Samples samples) throws IOException {
        DirectoryWriter trial = new DirectoryWriter(OutputStream.nullOutputStream(), Integer.BYTES);
        layOut(trial, strips, pages, () -> {});
        if (trial.position() < classicLimit && !misleadsImageJ(strips)) {
            layOut(new DirectoryWriter(output, Integer.BYTES), strips, pages, samples);
        } else if (dialect == TiffDialect.IMAGEJ && strips.compression != DEFLATE && strips.perPage == 1) {
            layOut(new DirectoryWriter(output, Integer.BYTES), strips, 1, samples);
        } else {
            if (dialect == TiffDialect.IMAGEJ) {
                output.warn("it is BigTIFF, which ImageJ opens only through Bio-Formats"
                        + (strips.compression == DEFLATE ? ": without compression it would not be" : ""));
            }
            layOut(new DirectoryWriter(output, Long.BYTES), strips, pages, samples);
        }
    }

    /**
     * ImageJ shows wrong values for these samples. It does not open BigTIFF, and Fiji then asks Bio-Formats, which reads
     * them rightly. A plain picture in colour stays classic, for the many programs that know no other.
     */
    private boolean misleadsImageJ(Strips strips) {
        Component type = header.format().component();
        int channels = header.format().channels();
        boolean misreadColours =
                type.bytes() == 2 && (type.isSigned() ? channels > 2 : channels == 4 && strips.compression == DEFLATE);
        return type == Component.INT8 || (misreadColours && dialect != TiffDialect.PLAIN);
    }

    private void layOut(DirectoryWriter writer, Strips strips, int directories, Samples samples) throws IOException {
        writer.writeHeader();
        Exif.InTiff unplaced = fields.exif(writer.isBigTiff(), 0);
        long afterFirst = writer.position() + writer.size(directory(writer, strips, 0, 0, unplaced));
        Exif.InTiff exif = fields.exif(writer.isBigTiff(), afterFirst);
        long start = afterFirst + DirectoryWriter.aligned(exif.directories().length);
        long length = strips.start.applyAsLong((long) pages * strips.perPage);
        long second = directories > 1 ? start + DirectoryWriter.aligned(length) : 0;
        writer.writeDirectory(directory(writer, strips, 0, start, exif), second);
        writer.write(exif.directories());
        samples.write();
        writer.passOver(length);
        for (int page = 1; page < directories; page++) {
            List<TiffField> directory = directory(writer, strips, page, start, exif);
            writer.writeDirectory(directory, page + 1 < directories ? writer.position() + writer.size(directory) : 0);
        }
    }

    private List<TiffField> directory(DirectoryWriter writer, Strips strips, int page, long start, Exif.InTiff exif) {
        long first = (long) page * strips.perPage;
        long[] offsets = new long[strips.perPage];
        long[] lengths = new long[strips.perPage];
        Arrays.setAll(offsets, i -> start + strips.start.applyAsLong(first + i));
        Arrays.setAll(lengths, i -> strips.start.applyAsLong(first + i + 1) - strips.start.applyAsLong(first + i));
        List<TiffField> directory = fields.of(page, exif);
        directory.add(TiffField.shorts(TiffTag.COMPRESSION, strips.compression));
        directory.add(TiffField.longs(TiffTag.ROWS_PER_STRIP, strips.rows));
        directory.add(writer.words(TiffTag.STRIP_OFFSETS.code, offsets));
        directory.add(writer.words(TiffTag.STRIP_BYTE_COUNTS.code, lengths));
        return directory;
    }
}
