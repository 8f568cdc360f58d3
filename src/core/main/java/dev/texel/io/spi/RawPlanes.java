package dev.texel.io.spi;

import dev.texel.data.Header;
import dev.texel.data.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Moves regions between memory and a file in which each plane's rows lie end to end, with no compression. */
public final class RawPlanes implements Decoder {
    /** Reading a gap of up to this many bytes costs less than a further call of the system. */
    static final int SMALL_GAP = 1 << 12;

    static final int BUFFER_BYTES = 1 << 20;

    private static final int LONGEST_TRANSFER = 1 << 30;

    private final Header header;
    private final ByteOrder order;
    private final Places places;
    private final ByteStore file;
    private final int packedBytes;

    /** Says where in the file a frame's slice starts. */
    public interface Places {
        long of(int frame, int z);
    }

    public RawPlanes(Header header, ByteOrder order, Places places, ByteStore file) {
        this.header = header;
        this.order = order;
        this.places = places;
        this.file = file;
        this.packedBytes = PackedPixels.packedBytes(header.format());
    }

    /** Returns the planes that follow one another from a position on, in the header's order. */
    public static RawPlanes from(long start, Header header, ByteOrder order, ByteStore file) {
        long planeBytes = (long) planeBytes(header);
        return new RawPlanes(header, order, (frame, z) -> start + header.plane(frame, z) * planeBytes, file);
    }

    /** Returns the length of all planes. It is a double, so that a file's false claims cannot overflow it. */
    public static double bytes(Header header) {
        return planeBytes(header) * header.size().depth() * header.frames();
    }

    private static double planeBytes(Header header) {
        return (double) header.size().width() * header.size().height() * PackedPixels.packedBytes(header.format());
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public void read(int frame, Region region, PackedPixels target) throws IOException {
        long rowBytes = (long) header.size().width() * packedBytes;
        long gap = rowBytes - (long) region.width() * packedBytes;
        if (gap > 0 && gap <= SMALL_GAP && rowBytes <= BUFFER_BYTES) {
            readAcrossGaps(frame, region, target, (int) rowBytes);
            return;
        }
        byte[] buffer = buffer(region);
        forEachRun(frame, region, buffer, (position, first, count) -> {
            if (buffer.length == 0) {
                file.readFully(position, bytesOf(target, first, count));
            } else {
                file.readFully(position, ByteBuffer.wrap(buffer, 0, count * packedBytes));
                store(buffer, count, target, first);
            }
        });
    }

    /** Writes a region. Several threads may write distinct regions at once. */
    public void write(int frame, Region region, PackedPixels pixels) throws IOException {
        byte[] buffer = buffer(region);
        forEachRun(frame, region, buffer, (position, first, count) -> {
            if (buffer.length == 0) {
                file.writeFully(position, bytesOf(pixels, first, count));
            } else {
                pixels.get(first, count, buffer, order);
                file.writeFully(position, ByteBuffer.wrap(buffer, 0, count * packedBytes));
            }
        });
    }

    private void readAcrossGaps(int frame, Region region, PackedPixels target, int rowBytes) throws IOException {
        int rowsAtOnce = Math.min(BUFFER_BYTES / rowBytes, region.height());
        byte[] rows = new byte[rowsAtOnce * rowBytes];
        byte[] row = new byte[region.width() * packedBytes];
        for (int z = 0; z < region.depth(); z++) {
            for (int y = 0; y < region.height(); y += rowsAtOnce) {
                int count = Math.min(rowsAtOnce, region.height() - y);
                file.readFully(
                        position(frame, region, y, z), ByteBuffer.wrap(rows, 0, (count - 1) * rowBytes + row.length));
                for (int i = 0; i < count; i++) {
                    System.arraycopy(rows, i * rowBytes, row, 0, row.length);
                    store(row, region.width(), target, ((long) z * region.height() + y + i) * region.width());
                }
            }
        }
    }

    private void store(byte[] packed, int count, PackedPixels target, long first) {
        PackedPixels.reorder(
                packed, count * packedBytes, header.format().component().bytes(), order);
        target.put(packed, count, first, 1);
    }

    /** Returns room to repack pixels in, or none if the file has them as memory does. */
    private byte[] buffer(Region region) {
        boolean alike = header.format().channels() != 3
                && (header.format().component().bytes() == 1 || order.equals(ByteOrder.nativeOrder()));
        return new byte[alike ? 0 : (int) Math.min(region.count(), BUFFER_BYTES / packedBytes) * packedBytes];
    }

    /** Pixels that are neighbours both in the file and in memory. */
    private interface Run {
        void move(long position, long first, int count) throws IOException;
    }

    private void forEachRun(int frame, Region region, byte[] buffer, Run run) throws IOException {
        int longest = (buffer.length == 0 ? LONGEST_TRANSFER : buffer.length) / packedBytes;
        int rows = region.width() == header.size().width() ? region.height() : 1;
        long pixels = (long) rows * region.width();
        for (int z = 0; z < region.depth(); z++) {
            for (int y = 0; y < region.height(); y += rows) {
                long position = position(frame, region, y, z);
                long first = ((long) z * region.height() + y) * region.width();
                for (long done = 0; done < pixels; done += longest) {
                    run.move(position + done * packedBytes, first + done, (int) Math.min(longest, pixels - done));
                }
            }
        }
    }

    private long position(int frame, Region region, int y, int z) {
        long pixel = (long) (region.y() + y) * header.size().width() + region.x();
        return places.of(frame, region.z() + z) + pixel * packedBytes;
    }

    private ByteBuffer bytesOf(PackedPixels pixels, long first, int count) {
        return pixels.memory()
                .asSlice(first * packedBytes, (long) count * packedBytes)
                .asByteBuffer();
    }
}
