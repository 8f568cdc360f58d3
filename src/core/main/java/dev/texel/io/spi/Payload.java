package dev.texel.io.spi;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Sink;
import dev.texel.data.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * The dataset that a format is to write. Its pixels may be still to compute, so a format takes them once, in one of
 * the ways here. Whatever the chunks and the threads, a file gets the same bytes.
 *
 * @param executor gives a sink every chunk of a source
 * @param memoryBytes the most that a result may take in memory while it waits to be encoded
 */
public record Payload(Source source, BiConsumer<Source, Sink> executor, long memoryBytes) {
    private static final int BAND_BYTES = 1 << 22;

    /** Works with pixels that can be read in any order, from several threads. */
    public interface Encoder {
        void encode(Decoder pixels) throws IOException;
    }

    public Header header() {
        return source.header();
    }

    /** Lends all pixels in memory, for a format that cannot be written by parts. */
    public void lendWhole(OutputFile output, PackedPixels.Action encoder) throws IOException {
        if (source instanceof Image image) {
            PackedPixels.read(image, encoder);
            return;
        }
        output.requireWithinLimit(header());
        try (Image image = Image.of(header())) {
            run(image);
            PackedPixels.read(image, encoder);
        }
    }

    /** Lends the pixels from memory or, if they are many, from a temporary file, for a format that has its own order. */
    public void lendStored(OutputFile output, Encoder encoder) throws IOException {
        if (source instanceof Image image) {
            encoder.encode(new InMemory(image));
        } else if (RawPlanes.bytes(header()) <= memoryBytes) {
            try (Image image = Image.of(header())) {
                run(image);
                encoder.encode(new InMemory(image));
            }
        } else {
            try (Spool spool = Spool.in(output.scratchFolder(RawPlanes.bytes(header())), header())) {
                run(into(spool.planes()));
                encoder.encode(spool.planes());
            }
        }
    }

    /**
     * Appends all planes, end to end. In a file on a disk, each chunk goes straight to its place.
     *
     * @param axes the order of the planes, as {@link Header#withOrder} takes it
     */
    public void writePlanes(OutputFile output, String axes, ByteOrder order) throws IOException {
        Header laidOut = header().withOrder(axes);
        Optional<ByteStore> file = output.reserve(RawPlanes.bytes(laidOut));
        if (file.isPresent()) {
            run(into(RawPlanes.from(0, laidOut, order, file.get())));
        } else {
            streamPlanes(output, axes, order, output);
        }
    }

    /** Sends all planes, end to end, down a stream that leads to the output, such as a compressor. */
    public void streamPlanes(OutputFile output, String axes, ByteOrder order, OutputStream stream) throws IOException {
        Header laidOut = header().withOrder(axes);
        int depth = laidOut.size().depth();
        long[] slices = new long[laidOut.stackedSize().depth()];
        for (long slice = 0; slice < slices.length; slice++) {
            slices[(int) laidOut.plane((int) (slice / depth), (int) (slice % depth))] = slice;
        }
        lendStored(output, pixels -> {
            for (long slice : slices) {
                streamPlane(pixels, (int) (slice / depth), (int) (slice % depth), order, stream);
            }
        });
    }

    private void streamPlane(Decoder pixels, int frame, int z, ByteOrder order, OutputStream stream)
            throws IOException {
        int width = header().size().width();
        int height = header().size().height();
        int rows = Math.clamp(BAND_BYTES / ((long) width * header().format().pixelBytes()), 1, height);
        for (int y = 0; y < height; y += rows) {
            Region band = new Region(0, y, z, width, Math.min(rows, height - y), 1);
            PackedPixels.withRoomFor(header().format(), band.count(), room -> {
                pixels.read(frame, band, room);
                room.writeTo(stream, order);
            });
        }
    }

    private void run(Sink sink) throws IOException {
        try {
            executor.accept(source, sink);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static Sink into(RawPlanes planes) {
        return (frame, region, image) -> {
            try {
                PackedPixels.read(image, pixels -> planes.write(frame, region, pixels));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private record InMemory(Image image) implements Decoder {
        @Override
        public Header header() {
            return image.header();
        }

        @Override
        public void read(int frame, Region region, PackedPixels target) {
            try (Image part = Image.wrap(image.format(), region.sizeIn(header().size()), target.memory())) {
                image.read(frame, region, part);
            }
        }
    }
}
