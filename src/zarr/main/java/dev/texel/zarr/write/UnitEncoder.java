package dev.texel.zarr.write;

import dev.texel.data.Format;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.Compression;
import dev.texel.zarr.array.ParallelChunks;
import dev.texel.zarr.array.ShardIndex;
import dev.texel.zarr.array.Window;
import dev.texel.zarr.codec.Crc32c;
import dev.texel.zarr.codec.Deflate;
import dev.texel.zarr.codec.StoredBytes;
import dev.texel.zarr.codec.Zstd;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes the files of one level's units. A file's bytes follow from its pixels alone. */
final class UnitEncoder {
    private final Level level;
    private final StoreEncoding encoding;
    private final Format format;
    private final int[] chunkShape;
    private final int chunkBytes;
    private final ShardIndex index;
    private final AtomicInteger atWork = new AtomicInteger();

    /**
     * The memory of an image that holds one or more units.
     *
     * @param region where it lies in its frame
     */
    record Pixels(MemorySegment memory, Region region) {}

    UnitEncoder(Layout layout, int number) {
        level = layout.levels().get(number);
        encoding = layout.encoding();
        format = layout.header().format();
        Size chunk = level.chunk();
        chunkShape = new int[] {format.channels(), chunk.depth(), chunk.height(), chunk.width()};
        chunkBytes =
                (int) chunk.count() * format.channels() * format.component().bytes();
        index = new ShardIndex(
                (int) Level.count(level.unit(), chunk).count(),
                /* atEnd= */ true,
                ByteOrder.LITTLE_ENDIAN,
                /* checked= */ true);
    }

    /** Writes a unit. Of the threads, those that no other unit is using help to pack its chunks. */
    void write(Region unit, Pixels pixels, int threads, OutputStream file) throws IOException {
        ByteBuffer entries =
                ByteBuffer.allocate(index.chunks() * ShardIndex.ENTRY_BYTES).order(index.order());
        List<Packer> packers = new ArrayList<>();
        long offset = 0;
        atWork.incrementAndGet();
        try {
            for (int done = 0; done < index.chunks(); ) {
                int first = done;
                int batch = Math.clamp(threads / atWork.get(), 1, index.chunks() - done);
                while (packers.size() < batch) {
                    packers.add(new Packer());
                }
                ParallelChunks.forEach(
                        batch, /* shared= */ true, i -> packers.get((int) i).pack(unit, first + (int) i, pixels));
                for (Packer packer : packers.subList(0, batch)) {
                    file.write(packer.packed, 0, packer.length);
                    entries.putLong(packer.length == 0 ? ShardIndex.MISSING : offset);
                    entries.putLong(packer.length == 0 ? ShardIndex.MISSING : packer.length);
                    offset += packer.length;
                }
                done += batch;
            }
        } finally {
            atWork.decrementAndGet();
        }
        if (encoding.sharded()) {
            file.write(Crc32c.encode(entries.array()));
        }
    }

    /** Tells whether a file has all of its bytes. Where a rename is a copy, a kill can leave a part of one. */
    boolean isWhole(StoredBytes file) throws IOException {
        if (encoding.sharded()) {
            return hasIndex(file);
        }
        return switch (encoding.compression()) {
            case NONE -> file.size() == chunkBytes;
            case ZSTD -> Zstd.isWhole(file);
            case DEFLATE -> unpacks(file);
        };
    }

    private boolean hasIndex(StoredBytes file) {
        try {
            ByteBuffer entries = index.read(file);
            long end = (long) entries.remaining() + Crc32c.BYTES;
            for (int at = Long.BYTES; at < entries.limit(); at += ShardIndex.ENTRY_BYTES) {
                end += Math.max(entries.getLong(at), 0);
            }
            return end == file.size();
        } catch (IOException _) {
            return false;
        }
    }

    /** A stream of gzip's shows its end only to one who unpacks it. */
    private boolean unpacks(StoredBytes file) {
        try {
            return file.size() <= Zstd.roomFor(chunkBytes)
                    && Deflate.decode(file.read(0, (int) file.size()), chunkBytes).length == chunkBytes;
        } catch (IOException _) {
            return false;
        }
    }

    /** The buffers of one chunk at a time. */
    private final class Packer {
        private final byte[] plain = new byte[chunkBytes];
        private byte[] packed = new byte[encoding.compression() == Compression.ZSTD ? Zstd.roomFor(chunkBytes) : 0];

        /** It is 0 for a chunk that a shard leaves out: one past the array's edge, or one of zeros. */
        private int length;

        void pack(Region unit, int number, Pixels pixels) throws IOException {
            Region cell = Level.cell(level.unit(), level.chunk(), number);
            length = 0;
            if (cell.x() >= unit.width() || cell.y() >= unit.height() || cell.z() >= unit.depth()) {
                return;
            }
            gather(unit, cell, pixels);
            if (encoding.sharded() && plain[0] == 0 && Arrays.equals(plain, 0, chunkBytes - 1, plain, 1, chunkBytes)) {
                return;
            }
            if (encoding.compression() == Compression.ZSTD) {
                length = Zstd.encode(plain, encoding.strength(), packed);
                return;
            }
            packed = encoding.compression() == Compression.DEFLATE
                    ? Deflate.encode(plain, encoding.strength())
                    : encoding.sharded() ? Crc32c.encode(plain) : plain;
            length = packed.length;
        }

        private void gather(Region unit, Region cell, Pixels pixels) {
            int[] count = {
                format.channels(),
                Math.min(cell.depth(), unit.depth() - cell.z()),
                Math.min(cell.height(), unit.height() - cell.y()),
                Math.min(cell.width(), unit.width() - cell.x())
            };
            if (!Arrays.equals(count, chunkShape)) {
                Arrays.fill(plain, (byte) 0);
            }
            Region held = pixels.region();
            int element = format.component().bytes();
            long row = (long) held.width() * format.pixelBytes();
            long[] steps = {element, row * held.height(), row, format.pixelBytes()};
            long first = (unit.z() + cell.z() - held.z()) * steps[1]
                    + (unit.y() + cell.y() - held.y()) * steps[2]
                    + (unit.x() + cell.x() - held.x()) * steps[3];
            MemorySegment chunk = MemorySegment.ofArray(plain);
            new Window(new int[4], count, chunk, Window.stepsOf(chunkShape, element), element)
                    .copyFrom(pixels.memory(), first, steps);
            Window.reorder(chunk, element, ByteOrder.LITTLE_ENDIAN);
        }
    }
}
