package dev.texel.io.tiff;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * One page of a TIFF, cut into blocks: tiles, or strips, which are tiles as wide as the page. A block has a part for
 * each plane. The file is known to have room for every part.
 */
final class TiffPage {
    static final int DIFFERENCES = 2;
    static final int FLOAT_DIFFERENCES = 3;

    /** Where the page's directory is. */
    final long position;

    final TiffColours colours;
    final TiffCompression compression;
    final ByteOrder order;
    final ExifOrientation orientation;
    final int blockWidth;
    final int blockHeight;
    final int across;
    final int blocks;

    /** The number of samples if each has its own parts, else 1. */
    final int planes;

    /** The size of a row of one part, once unpacked. */
    final int rowBytes;

    final long predictor;
    final boolean reversedBits;

    /** What a codec needs beside a part's bytes. */
    final List<TiffField> codecFields;

    private final long[] offsets;
    private final long[] lengths;
    private final boolean isContiguous;

    TiffPage(TiffDirectory tags, boolean isShown) throws IOException {
        InputFile input = tags.input;
        if (tags.number(TiffTag.IMAGE_DEPTH, 1) != 1) {
            throw input.bad("a page has a depth of its own, which is not supported: save a page for each slice");
        }
        position = tags.position;
        orientation = orientation(tags);
        int width = orientation.width();
        int height = orientation.height();
        colours = TiffColours.of(tags, isShown);
        compression = TiffCompression.of(tags.number(TiffTag.COMPRESSION, 1), input);
        order = tags.order;
        planes = tags.number(TiffTag.PLANAR_CONFIGURATION, 1) == 2 ? colours.samples() : 1;
        reversedBits = tags.number(TiffTag.FILL_ORDER, 1) == 2;
        predictor = compression == TiffCompression.NONE || needsCodec() ? 1 : tags.number(TiffTag.PREDICTOR, 1);
        if (predictor != 1
                && !((predictor == DIFFERENCES || predictor == FLOAT_DIFFERENCES) && colours.hasWholeBytes())) {
            throw input.bad(
                    "predictor %d is not supported for samples of %d bits".formatted(predictor, colours.bits()));
        }
        codecFields = needsCodec() ? TiffCodecs.fields(tags, colours, compression) : List.of();
        // The first kind of JPEG in TIFF has one stream for all strips.
        boolean whole = compression == TiffCompression.OLD_JPEG;
        long stripRows = tags.number(TiffTag.ROWS_PER_STRIP, 0);
        stripRows = stripRows < 1 ? height : Math.min(stripRows, height);
        blockWidth = whole ? width : input.axis("tile width", tags.number(TiffTag.TILE_WIDTH, width));
        blockHeight = whole ? height : input.axis("tile height", tags.number(TiffTag.TILE_HEIGHT, stripRows));
        input.rowBytes(colours.rowBytes(blockWidth));
        rowBytes = (int) Math.ceilDiv((long) blockWidth * (colours.samples() / planes) * colours.bits(), 8);
        across = Math.ceilDiv(width, blockWidth);
        boolean tiles = tags.has(TiffTag.TILE_OFFSETS);
        offsets = whole ? new long[planes] : tags.numbers(tiles ? TiffTag.TILE_OFFSETS : TiffTag.STRIP_OFFSETS);
        long needed = (long) across * Math.ceilDiv(height, blockHeight);
        if (needed > offsets.length / planes) {
            throw input.bad("the header claims %d x %d pixels, but lists only %,d of their %,d strips or tiles"
                    .formatted(width, height, offsets.length / planes, needed));
        }
        blocks = (int) needed;
        long[] stated =
                whole ? new long[0] : tags.numbers(tiles ? TiffTag.TILE_BYTE_COUNTS : TiffTag.STRIP_BYTE_COUNTS);
        // Some writers give every part a place, and no length.
        boolean unstated = Arrays.stream(stated).allMatch(length -> length == 0) && offsets[0] != 0;
        lengths = new long[blocks * planes];
        boolean contiguous = compression == TiffCompression.NONE && blockWidth == width;
        for (int part = 0; part < lengths.length; part++) {
            lengths[part] = checkedLength(part, unstated ? new long[0] : stated, input);
            contiguous &= lengths[part] > 0 && (part % blocks == 0 || offsets[part] == end(part - 1));
        }
        isContiguous = contiguous;
    }

    static ExifOrientation orientation(TiffDirectory tags) throws IOException {
        return new ExifOrientation(
                tags.number(TiffTag.ORIENTATION, 1),
                tags.input.axis("width", tags.number(TiffTag.WIDTH, 0)),
                tags.input.axis("height", tags.number(TiffTag.HEIGHT, 0)));
    }

    /** Some writers leave the length out, or overstate it if the part is not compressed. */
    private long checkedLength(int part, long[] stated, InputFile input) throws FileRefusedException {
        boolean known = part < stated.length;
        if (known && stated[part] == 0) {
            return 0;
        }
        long length = known ? stated[part] : Math.max(0, input.size() - offsets[part]);
        if (compression == TiffCompression.NONE) {
            length = Math.min(length, (long) rowBytes * rows(part % blocks));
        }
        input.requireBytes(offsets[part], (double) length);
        if (length < leastBytes(part)) {
            throw input.bad("the header claims %d x %d pixels for a strip or tile, which its %,d bytes cannot hold"
                    .formatted(blockWidth, rows(part % blocks), length));
        }
        return length;
    }

    private double leastBytes(int part) {
        int mostPixelsToASample = colours.photometric() == TiffColours.YCBCR ? 16 : 1;
        return (double) rowBytes * rows(part % blocks) / mostPixelsToASample / compression.ratio;
    }

    /** Returns the fewest bytes that could hold the parts that are not sparse. */
    double leastBytes() {
        double least = 0;
        for (int part = 0; part < lengths.length; part++) {
            least += lengths[part] == 0 ? 0 : leastBytes(part);
        }
        return least;
    }

    long offset(int part) {
        return offsets[part];
    }

    /** Returns the size of a part. One of no bytes is sparse, and stands for zeros. */
    long length(int part) {
        return lengths[part];
    }

    private long end(int part) {
        return offsets[part] + lengths[part];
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

    Size size() {
        return orientation.upright();
    }

    /** Tells whether the page is JPEG, fax or YCbCr, which are not streams of samples. */
    boolean needsCodec() {
        return !compression.isStream() || colours.photometric() == TiffColours.YCBCR;
    }

    /** Tells whether the file has the samples as they are, so that any row can be read alone. */
    boolean isUnpacked() {
        return compression == TiffCompression.NONE && !needsCodec();
    }

    /** Returns the size of all the samples, once unpacked. */
    double sampleBytes() {
        return (double) rowBytes * across * planes * orientation.height();
    }

    /** Returns where the upright rows of a {@linkplain TiffPlane#sample sample} start, if they lie end to end. */
    OptionalLong rawStart(int sample) {
        boolean raw = isContiguous && colours.isPlain() && colours.hasWholeBytes() && !reversedBits;
        boolean alone = sample == TiffPlane.ALL_SAMPLES ? planes == 1 : planes > 1;
        return raw && alone && orientation.code() == 1
                ? OptionalLong.of(offsets[Math.max(sample, 0) * blocks])
                : OptionalLong.empty();
    }

    /** Returns the upright size of what must be decoded whole. */
    Size blockSize() {
        int width = Math.min(blockWidth, orientation.width());
        int height = isUnpacked() ? 1 : Math.min(blockHeight, orientation.height());
        return new ExifOrientation(orientation.code(), width, height).upright();
    }

    /** Returns the stored pixels that make a region of the upright page. */
    Region stored(Region region) {
        long code = orientation.code();
        var back = new ExifOrientation(code == 6 || code == 8 ? 14 - code : code, size().width(), size().height());
        long one = back.index(region.x(), region.y());
        long other = back.index(region.x() + region.width() - 1, region.y() + region.height() - 1);
        int width = orientation.width();
        return new Region(
                (int) Math.min(one % width, other % width),
                (int) (Math.min(one, other) / width),
                0,
                (int) Math.abs(one % width - other % width) + 1,
                (int) Math.abs(one / width - other / width) + 1,
                1);
    }
}
