package dev.texel.io.spi;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.io.spi.StridedCopy.Loop;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Writes a dataset as a little-endian array whose axes lie in any order. */
public final class ArrayEncoder {
    private final Header header;
    private final Decoder pixels;
    private final OutputStream stream;
    private final byte[] block;
    private final int bytes;

    private ArrayEncoder(Payload payload, Decoder pixels, OutputStream stream) {
        this.header = payload.header();
        this.pixels = pixels;
        this.stream = stream;
        this.bytes = header.format().component().bytes();
        int room = Math.clamp(payload.memoryBytes() / 8, 1 << 16, 1 << 26);
        this.block = new byte[(int) Math.min(room, RawPlanes.bytes(header))];
    }

    /**
     * Appends the elements to a file.
     *
     * @param letters the order, slowest first. Axes that are 1 long may be left out, or added
     */
    public static void write(Payload payload, String letters, OutputFile output) throws IOException {
        if (ArrayLayout.of(letters, payload.header()).isPlanar()) {
            payload.writePlanes(output, letters + payload.header().axes(), LITTLE_ENDIAN);
        } else {
            stream(payload, letters, output, output);
        }
    }

    /** Sends the elements down a stream that leads to the output, such as a compressor. */
    public static void stream(Payload payload, String letters, OutputFile output, OutputStream stream)
            throws IOException {
        ArrayLayout layout = ArrayLayout.of(letters, payload.header());
        if (layout.isPlanar()) {
            payload.streamPlanes(output, letters + payload.header().axes(), LITTLE_ENDIAN, stream);
        } else {
            payload.lendStored(
                    output,
                    pixels -> new ArrayEncoder(payload, pixels, stream).send(layout, new int[letters.length()]));
        }
    }

    /** Halves a box along its slowest axis until it fits the block. A pixel's channels may so be parted. */
    private void send(ArrayLayout box, int[] corner) throws IOException {
        if (box.count() * bytes <= block.length) {
            fill(box, corner);
            int length = (int) (box.count() * bytes);
            PackedPixels.reorder(block, length, bytes, LITTLE_ENDIAN);
            stream.write(block, 0, length);
            return;
        }
        int slowest = box.letters().indexOf(box.squeezed().letters().charAt(0));
        List<Integer> lengths = new ArrayList<>(box.lengths());
        int length = lengths.get(slowest);
        lengths.set(slowest, length / 2);
        send(new ArrayLayout(box.letters(), lengths), corner);
        int[] next = corner.clone();
        next[slowest] += length / 2;
        lengths.set(slowest, length - length / 2);
        send(new ArrayLayout(box.letters(), lengths), next);
    }

    private void fill(ArrayLayout box, int[] corner) throws IOException {
        Region region = new Region(
                first(box, corner, 'X'),
                first(box, corner, 'Y'),
                first(box, corner, 'Z'),
                box.length('X'),
                box.length('Y'),
                box.length('Z'));
        Format format = header.format();
        long pixel = format.pixelBytes();
        List<Loop> loops = List.of(
                new Loop(box.length('S'), bytes, box.stride('S') * bytes),
                new Loop(region.width(), pixel, box.stride('X') * bytes),
                new Loop(region.height(), pixel * region.width(), box.stride('Y') * bytes),
                new Loop(region.depth(), pixel * region.width() * region.height(), box.stride('Z') * bytes));
        int frames = (int) (box.count() / region.count() / box.length('S'));
        PackedPixels.withRoomFor(format, region.count(), room -> {
            var copy = new StridedCopy(bytes, room.memory(), MemorySegment.ofArray(block));
            for (int i = 0; i < frames; i++) {
                int frame = 0;
                long into = 0;
                int rest = i;
                for (Dimension dimension : Dimension.values()) {
                    int index = rest % box.length(dimension.letter());
                    rest /= box.length(dimension.letter());
                    frame += (first(box, corner, dimension.letter()) + index) * header.stride(dimension);
                    into += index * box.stride(dimension.letter()) * bytes;
                }
                pixels.read(frame, region, room);
                copy.run(loops, (long) first(box, corner, 'S') * bytes, into);
            }
        });
    }

    private static int first(ArrayLayout box, int[] corner, char letter) {
        return box.has(letter) ? corner[box.letters().indexOf(letter)] : 0;
    }
}
