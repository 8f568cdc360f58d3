package dev.texel.io.tiff;

import dev.texel.data.Region;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.SampleRow;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;

/** Decodes what a region needs of one strip or tile, a row at a time, straight into its place. */
final class TiffBlock {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.nativeOrder());

    private final TiffPage page;
    private final TiffPlane plane;
    private final int block;
    private final int size;

    /** The number of samples that a pixel has in one part. */
    private final int stride;

    /** Whether the one sample that is wanted has its own part, so that the others need not be read. */
    private final boolean alone;

    private final List<InputStream> parts = new ArrayList<>();
    private final byte[] packed;
    private final byte[] row;

    TiffBlock(TiffPage page, TiffPlane plane, int block) {
        this.page = page;
        this.plane = plane;
        this.block = block;
        this.size = page.colours.stored().bytes();
        this.stride = page.colours.samples() / page.planes;
        this.alone = plane.sample() != TiffPlane.ALL_SAMPLES && page.planes > 1 && page.colours.isPlain();
        this.row = new byte[alone ? page.blockWidth * size : (int) page.colours.rowBytes(page.blockWidth)];
        boolean inPlace = (alone || page.planes == 1) && page.colours.hasWholeBytes();
        this.packed = inPlace ? row : new byte[page.rowBytes];
    }

    /** Stores this block's share of a region of the stored page, in a target that has the region upright. */
    void read(InputFile input, Region region, PackedPixels target) throws IOException {
        int first = page.isUnpacked() ? Math.max(0, region.y() - page.top(block)) : 0;
        int end = Math.min(page.rows(block), region.y() + region.height() - page.top(block));
        try {
            open(input, first, end);
            for (int y = first; y < end; y++) {
                readRow(page.top(block) + y, region, target);
            }
            for (InputStream part : parts) {
                if (part instanceof InflaterInputStream && end == page.rows(block)) {
                    // The checksum comes after any rows of padding.
                    long _ = part.skip((long) page.rowBytes * page.blockHeight);
                }
            }
        } catch (FileRefusedException e) {
            throw e;
        } catch (IOException e) {
            String reason = e.getMessage() == null ? "the data end too soon" : e.getMessage();
            throw input.bad("the file is corrupt: in strip or tile %d of the page at byte %,d, %s"
                            .formatted(block + 1, page.position, reason))
                    .because(e);
        } finally {
            IOUtils.close(parts.toArray(InputStream[]::new));
        }
    }

    private void open(InputFile input, int firstRow, int endRow) throws IOException {
        int firstPlane = alone ? plane.sample() : 0;
        for (int index = firstPlane; index < (alone ? firstPlane + 1 : page.planes); index++) {
            int part = index * page.blocks + block;
            if (page.length(part) == 0) {
                parts.add(new Zeros());
            } else if (page.needsCodec()) {
                parts.add(TiffCodecs.decode(input, page, part));
            } else {
                long start = page.offset(part) + plane.shift() + (long) firstRow * page.rowBytes;
                long length = page.isUnpacked() ? (long) (endRow - firstRow) * page.rowBytes : page.length(part);
                InputStream bytes = input.stream(start, length);
                parts.add(page.compression.unpack(page.reversedBits ? new ReversedBits(bytes) : bytes));
            }
        }
    }

    private void readRow(int y, Region region, PackedPixels target) throws IOException {
        int left = page.left(block);
        int end = Math.min(page.blockWidth, region.x() + region.width() - left);
        for (int part = 0; part < parts.size(); part++) {
            if (parts.get(part).readNBytes(packed, 0, page.rowBytes) < page.rowBytes) {
                throw new IOException("the data end too soon");
            }
            if (y >= region.y()) {
                decodeRow(part, end);
            }
        }
        if (y >= region.y()) {
            page.colours.convert(row, end, stride * parts.size());
            store(Math.max(0, region.x() - left), end, y, region, target);
        }
    }

    private void store(int start, int end, int y, Region region, PackedPixels target) {
        var turn = new ExifOrientation(page.orientation.code(), region.width(), region.height());
        long first = turn.index(page.left(block) + start - region.x(), y - region.y());
        int channelBytes = page.colours.component().bytes();
        int pixelBytes = channelBytes * (alone ? 1 : page.colours.channels());
        if (alone || plane.sample() == TiffPlane.ALL_SAMPLES) {
            System.arraycopy(row, start * pixelBytes, row, 0, (end - start) * pixelBytes);
            target.put(row, end - start, first, turn.step());
        } else {
            int from = start * pixelBytes + plane.sample() * channelBytes;
            target.putChannel(row, from, pixelBytes, 0, end - start, first, turn.step());
        }
    }

    private void decodeRow(int part, int count) {
        boolean wholeBytes = page.colours.hasWholeBytes();
        if (page.predictor == TiffPage.FLOAT_DIFFERENCES) {
            undoDifferences(1);
            joinBytePlanes();
        } else if (wholeBytes) {
            PackedPixels.reorder(packed, page.rowBytes, size, page.order);
        }
        if (page.predictor == TiffPage.DIFFERENCES) {
            undoDifferences(size);
        }
        if (parts.size() > 1 || !wholeBytes) {
            SampleRow from = new SampleRow(packed, size);
            SampleRow to = new SampleRow(row, size);
            for (int i = 0; i < count * stride; i++) {
                to.set(i * parts.size() + part, wholeBytes ? from.get(i) : bitField(i));
            }
        }
    }

    /** Undoes the predictor, which stores each value less that of the pixel to its left. */
    private void undoDifferences(int valueBytes) {
        int count = page.rowBytes / valueBytes;
        // The usual sizes have loops of their own, since the general one would take longer than the unpacking.
        if (valueBytes == Byte.BYTES) {
            for (int i = stride; i < count; i++) {
                packed[i] += packed[i - stride];
            }
        } else if (valueBytes == Short.BYTES) {
            for (int at = stride * Short.BYTES; at < page.rowBytes; at += Short.BYTES) {
                int sum = (short) SHORTS.get(packed, at) + (short) SHORTS.get(packed, at - stride * Short.BYTES);
                SHORTS.set(packed, at, (short) sum);
            }
        } else {
            SampleRow values = new SampleRow(packed, valueBytes);
            for (int i = stride; i < count; i++) {
                values.set(i, values.get(i) + values.get(i - stride));
            }
        }
    }

    /** The float predictor stores the high bytes of a whole row first, then the next bytes, and so on. */
    private void joinBytePlanes() {
        byte[] split = packed.clone();
        int values = page.rowBytes / size;
        for (int part = 0; part < size; part++) {
            for (int i = 0; i < values; i++) {
                packed[i * size + part] = split[part * values + i];
            }
        }
        PackedPixels.reorder(packed, page.rowBytes, size, ByteOrder.BIG_ENDIAN);
    }

    /** Odd sizes are packed from the high bit down, but for 24 bits, which libtiff stores in the file's byte order. */
    private long bitField(int index) {
        int bits = page.colours.bits();
        long end = (index + 1L) * bits;
        long value = 0;
        for (long at = (end - bits) / 8; at * 8 < end; at++) {
            value = value << 8 | (packed[(int) at] & 0xff);
        }
        value = (value >> (-end & 7)) & ((1L << bits) - 1);
        return bits == 24 && page.order.equals(ByteOrder.LITTLE_ENDIAN)
                ? Integer.reverseBytes((int) value) >>> 8
                : value;
    }

    /** What a sparse part unpacks to. */
    private static final class Zeros extends InputStream {
        @Override
        public int read() {
            return 0;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            Arrays.fill(target, offset, offset + length, (byte) 0);
            return length;
        }
    }

    private static final class ReversedBits extends FilterInputStream {
        ReversedBits(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int read() throws IOException {
            int value = in.read();
            return value < 0 ? value : Integer.reverse(value) >>> 24;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = in.read(target, offset, length);
            for (int i = offset; i < offset + count; i++) {
                target[i] = (byte) (Integer.reverse(target[i]) >>> 24);
            }
            return count;
        }
    }
}
