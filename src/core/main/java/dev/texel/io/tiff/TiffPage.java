package dev.texel.io.tiff;

import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.nio.ByteOrder;

/**
 * One page of a TIFF, cut into blocks: tiles, or strips, which are tiles as wide as the page. The file is known to
 * have room for every block.
 */
final class TiffPage {
    static final int DIFFERENCES = 2;
    static final int FLOAT_DIFFERENCES = 3;

    /** The page's place in the file's list. */
    final int index;

    final TiffColours colours;
    final TiffCompression compression;
    final ByteOrder order;
    final ExifOrientation orientation;
    final int blockWidth;
    final int blockHeight;
    final int across;
    final int blocks;

    /** The number of channels if each has its own blocks, else 1. */
    final int planes;

    /** The size of a row of one plane of a block, once unpacked. */
    final int rowBytes;

    final long predictor;
    final boolean reversedBits;

    private final long[] offsets;
    private final long[] lengths;

    TiffPage(int index, TiffDirectory tags, InputFile input) throws IOException {
        this.index = index;
        int width = input.axis("width", tags.number(TiffTag.WIDTH, 0));
        int height = input.axis("height", tags.number(TiffTag.HEIGHT, 0));
        if (tags.number(TiffTag.IMAGE_DEPTH, 1) != 1) {
            throw input.bad("a page has a depth of its own, which is not supported: save a page for each slice");
        }
        colours = new TiffColours(tags, input);
        compression = TiffCompression.of(tags.number(TiffTag.COMPRESSION, 1), input);
        order = tags.order();
        orientation = new ExifOrientation(tags.number(TiffTag.ORIENTATION, 1), width, height);
        planes = tags.number(TiffTag.PLANAR_CONFIGURATION, 1) == 2 ? colours.samples : 1;
        reversedBits = tags.number(TiffTag.FILL_ORDER, 1) == 2;
        predictor = compression == TiffCompression.NONE ? 1 : tags.number(TiffTag.PREDICTOR, 1);
        if (predictor != 1 && !((predictor == DIFFERENCES || predictor == FLOAT_DIFFERENCES) && hasWholeBytes())) {
            throw input.bad("predictor %d is not supported for samples of %d bits".formatted(predictor, colours.bits));
        }
        long stripRows = tags.number(TiffTag.ROWS_PER_STRIP, 0);
        stripRows = stripRows < 1 ? height : Math.min(stripRows, height);
        blockWidth = input.axis("tile width", tags.number(TiffTag.TILE_WIDTH, width));
        blockHeight = input.axis("tile height", tags.number(TiffTag.TILE_HEIGHT, stripRows));
        input.rowBytes(colours.rowBytes(blockWidth));
        rowBytes = (int) Math.ceilDiv((long) blockWidth * (colours.samples / planes) * colours.bits, 8);
        across = Math.ceilDiv(width, blockWidth);
        boolean tiles = tags.has(TiffTag.TILE_OFFSETS);
        offsets = tags.numbers(tiles ? TiffTag.TILE_OFFSETS : TiffTag.STRIP_OFFSETS);
        lengths = tags.numbers(tiles ? TiffTag.TILE_BYTE_COUNTS : TiffTag.STRIP_BYTE_COUNTS);
        long needed = (long) across * Math.ceilDiv(height, blockHeight);
        if (needed > offsets.length / planes) {
            throw input.bad("the header claims %d x %d pixels, but lists only %,d of their %,d strips or tiles"
                    .formatted(width, height, offsets.length / planes, needed));
        }
        blocks = (int) needed;
        for (int part = 0; part < blocks * planes; part++) {
            requireRoom(part, input);
        }
    }

    private void requireRoom(int part, InputFile input) throws FileRefusedException {
        long length = length(part, input);
        input.requireBytes(offsets[part], (double) length);
        if ((double) length * compression.ratio < (double) rowBytes * rows(part % blocks) / subsampling()) {
            throw input.bad("the header claims %d x %d pixels for a strip or tile, which its %,d bytes cannot hold"
                    .formatted(blockWidth, rows(part % blocks), length));
        }
    }

    long offset(int part) {
        return offsets[part];
    }

    /** Returns the size of a block of one plane. Some writers leave it out, or overstate it if uncompressed. */
    long length(int part, InputFile input) {
        long stated = part < lengths.length && (lengths[part] != 0 || offsets.length > 1)
                ? lengths[part]
                : Math.max(0, input.size() - offsets[part]);
        return compression == TiffCompression.NONE ? Math.min(stated, (long) rowBytes * rows(part % blocks)) : stated;
    }

    int left(int block) {
        return block % across * blockWidth;
    }

    int top(int block) {
        return block / across * blockHeight;
    }

    /** Returns how many of a block's rows are inside the page. */
    int rows(int block) {
        return Math.min(blockHeight, orientation.height() - top(block));
    }

    boolean hasWholeBytes() {
        return colours.bits == 8 * colours.stored.bytes();
    }

    private boolean isSubsampled() {
        return colours.photometric == TiffColours.YCBCR;
    }

    /** Returns the most pixels that can share one sample. */
    private int subsampling() {
        return isSubsampled() ? 16 : 1;
    }

    /** Tells whether the blocks unpack to one sample for each channel of each pixel. */
    boolean hasPlainSamples() {
        return compression != TiffCompression.JPEG && compression != TiffCompression.FAX && !isSubsampled();
    }

    /** Returns the size of all the samples, once unpacked. */
    double sampleBytes() {
        return (double) rowBytes * across * planes * orientation.height() / subsampling();
    }

    boolean stacksOn(TiffPage other) {
        return colours.format.equals(other.colours.format)
                && orientation.upright().equals(other.orientation.upright());
    }
}
