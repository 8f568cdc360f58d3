package dev.texel.io.spi;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.StridedCopy.Loop;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads regions of an array whose axes lie in any order. */
public final class ArrayDecoder implements Decoder {
    private static final int COLUMNS = 64;

    private final Header header;
    private final ArrayLayout layout;
    private final ByteOrder order;
    private final ByteStore elements;
    private final int bytes;

    private ArrayDecoder(Header header, ArrayLayout layout, ByteOrder order, ByteStore elements) {
        this.header = header;
        this.layout = layout;
        this.order = order;
        this.elements = elements;
        this.bytes = header.format().component().bytes();
    }

    /** Returns the decoder of an array whose first element is at position 0. */
    public static Decoder of(Header header, ArrayLayout layout, ByteOrder order, ByteStore elements) {
        var array = new ArrayDecoder(header, layout, order, elements);
        return layout.isPlanar() ? new RawPlanes(header, order, array::start, elements) : array;
    }

    /** Returns a decoder of int64 that stands in for uint64, which no image has. It refuses what does not fit. */
    public static Decoder unsigned(Decoder longs) {
        return new Decoder() {
            @Override
            public Header header() {
                return longs.header();
            }

            @Override
            public void read(int frame, Region region, PackedPixels target) throws IOException {
                longs.read(frame, region, target);
                int channels = target.format().channels();
                for (long i = 0; i < target.count() * channels; i++) {
                    long index = i / channels * target.format().storedChannels() + i % channels;
                    long value = target.memory().getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, index);
                    if (value < 0) {
                        throw new FileRefusedException(
                                "uint64 is read as int64, which cannot hold the value " + Long.toUnsignedString(value));
                    }
                }
            }
        };
    }

    @Override
    public Header header() {
        return header;
    }

    /** A chunk that is thin along the file's fastest axis would have most of the file read for it. */
    @Override
    public Size blockSize() {
        int run = RawPlanes.SMALL_GAP / bytes;
        String space = layout.squeezed().letters().replaceAll("[^XYZ]", "");
        Size size = header.size();
        return new Size(
                size.dimensions(),
                1,
                space.endsWith("Y") ? Math.min(size.height(), run) : 1,
                space.endsWith("Z") ? Math.min(size.depth(), run) : 1);
    }

    @Override
    public void read(int frame, Region region, PackedPixels target) throws IOException {
        long pixel = header.format().pixelBytes();
        List<Loop> loops = new ArrayList<>(List.of(
                new Loop(header.format().channels(), step('S'), bytes),
                new Loop(region.width(), step('X'), pixel),
                new Loop(region.height(), step('Y'), pixel * region.width()),
                new Loop(region.depth(), step('Z'), pixel * region.width() * region.height())));
        loops.sort(Comparator.comparingLong(Loop::fromStep));
        if (header.format().channels() == 3) {
            target.memory().fill((byte) 0);
        }
        long position = start(frame, region.z()) + region.y() * step('Y') + region.x() * step('X');
        byte[] buffer = new byte[(int) Math.min(RawPlanes.BUFFER_BYTES, span(loops))];
        gather(loops, position, buffer, target.memory(), 0);
    }

    /**
     * Halves a box until it fits the buffer, and has only small gaps in the file. If x is the file's slowest axis, a
     * few columns stay together and are read one by one, so that their pixels fill whole cache lines.
     */
    private void gather(List<Loop> loops, long position, byte[] buffer, MemorySegment target, long into)
            throws IOException {
        int axis = slowest(loops);
        Loop outer = loops.get(axis);
        List<Loop> part = new ArrayList<>(loops);
        int pieces = outer.toStep() == header.format().pixelBytes() && outer.count() <= COLUMNS ? outer.count() : 1;
        part.set(axis, outer.withCount(outer.count() / pieces));
        long span = span(part);
        if (span * pieces <= buffer.length && isDense(part)) {
            for (int i = 0; i < pieces; i++) {
                elements.readFully(
                        position + i * outer.fromStep(), ByteBuffer.wrap(buffer, (int) (i * span), (int) span));
            }
            PackedPixels.reorder(buffer, (int) (span * pieces), bytes, order);
            part.add(new Loop(pieces, span, outer.toStep()));
            new StridedCopy(bytes, MemorySegment.ofArray(buffer), target).run(part, 0, into);
            return;
        }
        axis = slowest(part);
        Loop loop = loops.get(axis);
        int half = loop.count() / 2;
        part = new ArrayList<>(loops);
        part.set(axis, loop.withCount(half));
        gather(part, position, buffer, target, into);
        part.set(axis, loop.withCount(loop.count() - half));
        gather(part, position + half * loop.fromStep(), buffer, target, into + half * loop.toStep());
    }

    /** Returns the place of the last loop that has several rounds, or 0. */
    private static int slowest(List<Loop> loops) {
        int slowest = loops.size() - 1;
        while (slowest > 0 && loops.get(slowest).count() == 1) {
            slowest--;
        }
        return slowest;
    }

    private long span(List<Loop> loops) {
        long span = bytes;
        for (Loop loop : loops) {
            span += (loop.count() - 1) * loop.fromStep();
        }
        return span;
    }

    private boolean isDense(List<Loop> loops) {
        for (int i = 0; i < loops.size(); i++) {
            Loop loop = loops.get(i);
            if (loop.count() > 1 && loop.fromStep() - span(loops.subList(0, i)) > RawPlanes.SMALL_GAP) {
                return false;
            }
        }
        return true;
    }

    private long start(int frame, int z) {
        long start = z * step('Z');
        for (Dimension dimension : Dimension.values()) {
            start += header.has(dimension) ? header.index(frame, dimension) * step(dimension.letter()) : 0;
        }
        return start;
    }

    private long step(char letter) {
        return layout.stride(letter) * bytes;
    }
}
