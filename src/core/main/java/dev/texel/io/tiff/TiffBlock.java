package dev.texel.io.tiff;

import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.SampleRow;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Decodes one strip or tile of plain samples, a row at a time, straight into its place. */
final class TiffBlock {
    private final TiffPage page;
    private final int size;

    /** The number of samples that a pixel has in one plane. */
    private final int stride;

    private final byte[] packed;
    private final byte[] row;

    private TiffBlock(TiffPage page) {
        this.page = page;
        this.size = page.colours.stored.bytes();
        this.stride = page.colours.samples / page.planes;
        this.row = new byte[(int) page.colours.rowBytes(page.blockWidth)];
        this.packed = page.planes == 1 && page.hasWholeBytes() ? row : new byte[page.rowBytes];
    }

    /** Stores a block in a slice. For a slice with no page of its own, {@code shift} is added to the page's offsets. */
    static void read(InputFile input, TiffPage page, int block, long shift, PackedPixels slice) throws IOException {
        List<InputStream> planes = new ArrayList<>();
        try {
            for (int part = block; planes.size() < page.planes; part += page.blocks) {
                InputStream bytes = input.stream(page.offset(part) + shift, page.length(part, input));
                planes.add(page.compression.unpack(page.reversedBits ? new ReversedBits(bytes) : bytes));
            }
            new TiffBlock(page).readRows(planes, block, slice);
        } catch (FileRefusedException e) {
            throw e;
        } catch (IOException e) {
            throw input.bad("the file is corrupt: in strip or tile %d of page %d, %s"
                            .formatted(
                                    block + 1,
                                    page.index + 1,
                                    e.getMessage() == null ? "the data end too soon" : e.getMessage()))
                    .because(e);
        } finally {
            for (InputStream plane : planes) {
                plane.close();
            }
        }
    }

    private void readRows(List<InputStream> planes, int block, PackedPixels slice) throws IOException {
        int left = page.left(block);
        int count = Math.min(page.blockWidth, page.orientation.width() - left);
        for (int y = 0; y < page.rows(block); y++) {
            for (int plane = 0; plane < planes.size(); plane++) {
                if (planes.get(plane).readNBytes(packed, 0, page.rowBytes) < page.rowBytes) {
                    throw new IOException("the data end too soon");
                }
                decodeRow(plane, count);
            }
            page.colours.convert(row, count);
            slice.put(row, count, page.orientation.index(left, page.top(block) + y), page.orientation.step());
        }
        if (page.compression == TiffCompression.DEFLATE) {
            for (InputStream plane : planes) {
                // The checksum comes after any rows of padding.
                long _ = plane.skip((long) page.rowBytes * page.blockHeight);
            }
        }
    }

    private void decodeRow(int plane, int count) {
        if (page.predictor == TiffPage.FLOAT_DIFFERENCES) {
            undoDifferences(1);
            joinBytePlanes();
        } else if (page.hasWholeBytes()) {
            PackedPixels.reorder(packed, page.rowBytes, size, page.order);
        }
        if (page.predictor == TiffPage.DIFFERENCES) {
            undoDifferences(size);
        }
        if (page.planes > 1 || !page.hasWholeBytes()) {
            SampleRow from = new SampleRow(packed, size);
            SampleRow to = new SampleRow(row, size);
            for (int i = 0; i < count * stride; i++) {
                to.set(i * page.planes + plane, page.hasWholeBytes() ? from.get(i) : bitField(i));
            }
        }
    }

    /** Undoes the predictor, which stores each value less that of the pixel to its left. */
    private void undoDifferences(int valueBytes) {
        SampleRow values = new SampleRow(packed, valueBytes);
        for (int i = stride; i < page.rowBytes / valueBytes; i++) {
            values.set(i, values.get(i) + values.get(i - stride));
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
        int bits = page.colours.bits;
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
