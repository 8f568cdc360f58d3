package dev.texel.device.cuda.launch;

import static dev.texel.compiler.ptx.PtxPrinter.MOST_THREADS;

import dev.texel.compiler.ptx.Registers;
import dev.texel.device.spi.DeviceSettings;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a launch is divided: the tile of indices that each thread computes, and the block of threads. All are powers of
 * two, so that the threads past the end of an axis never have indices past 2³¹. A work-group has no such threads, and
 * may have any shape.
 */
record LaunchShape(
        int tileWidth, int tileHeight, int blockWidth, int blockHeight, int blockDepth, Registers registers) {
    static final int LONGEST_TILE = 16;
    static final int DEEPEST_BLOCK = 64;

    private static final String FORTY = "/40";
    private static final Pattern TEXT =
            Pattern.compile("(\\d{1,3})x(\\d{1,3})/(\\d{1,3})x(\\d{1,3})(?:x(\\d{1,3}))?(/40)?");

    LaunchShape(int tileWidth, int tileHeight, int blockWidth, int blockHeight, int blockDepth) {
        this(tileWidth, tileHeight, blockWidth, blockHeight, blockDepth, Registers.FREE);
    }

    /** Reads what {@link #toString()} writes. */
    static Optional<LaunchShape> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int[] sizes = new int[parts.groupCount() - 1];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = parts.group(i + 1) == null ? 1 : Integer.parseInt(parts.group(i + 1));
            if (Integer.bitCount(sizes[i]) != 1) {
                return Optional.empty();
            }
        }
        Registers registers = text.endsWith(FORTY) ? Registers.FORTY : Registers.FREE;
        return Optional.of(new LaunchShape(sizes[0], sizes[1], sizes[2], sizes[3], sizes[4], registers))
                .filter(shape -> Math.max(shape.tileWidth, shape.tileHeight) <= LONGEST_TILE)
                .filter(shape -> shape.threads() <= MOST_THREADS && shape.blockDepth <= DEEPEST_BLOCK);
    }

    /** Returns the shape that the settings give every kernel, or throws if theirs is malformed. */
    static Optional<LaunchShape> forced(DeviceSettings settings) {
        String text = settings.get(DeviceSettings.Key.CUDA_SHAPE).orElse("");
        return text.isEmpty()
                ? Optional.empty()
                : Optional.of(parse(text)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "%s is \"%s\": give a tile and a block in powers of two, such as 4x2/32x8, with tile sides up to %d and up to %d threads"
                                        .formatted(
                                                DeviceSettings.Key.CUDA_SHAPE.property(),
                                                text,
                                                LONGEST_TILE,
                                                MOST_THREADS))));
    }

    int threads() {
        return blockWidth * blockHeight * blockDepth;
    }

    int tile(int axis) {
        return axis == 0 ? tileWidth : axis == 1 ? tileHeight : 1;
    }

    int block(int axis) {
        return axis == 0 ? blockWidth : axis == 1 ? blockHeight : blockDepth;
    }

    /** Returns how many blocks cover an axis. */
    long blocks(int axis, long extent) {
        return Math.ceilDiv(extent, tile(axis) * block(axis));
    }

    LaunchShape withTile(int width, int height) {
        return new LaunchShape(width, height, blockWidth, blockHeight, blockDepth, registers);
    }

    LaunchShape with(Registers others) {
        return new LaunchShape(tileWidth, tileHeight, blockWidth, blockHeight, blockDepth, others);
    }

    LaunchShape withBlock(int width, int height, int depth) {
        return new LaunchShape(tileWidth, tileHeight, width, height, depth, registers);
    }

    /**
     * Returns the nearest shape that is no longer than the space on any axis. Threads that one axis cannot use go to
     * the others.
     */
    LaunchShape within(long[] extents) {
        int width = atMost(tileWidth, extents[0]);
        int height = atMost(tileHeight, extents[1]);
        long columns = Math.ceilDiv(extents[0], width);
        long rows = Math.ceilDiv(extents[1], height);
        int z = atMost(blockDepth, extents[2]);
        int x = atMost(threads() / (atMost(blockHeight, rows) * z), columns);
        int y = atMost(threads() / (x * z), rows);
        return new LaunchShape(
                width, height, x, y, atMost(Math.min(threads() / (x * y), DEEPEST_BLOCK), extents[2]), registers);
    }

    /** Halves a power of two while half of it still covers a length. */
    private static int atMost(int size, long length) {
        return size > 1 && size / 2 >= length ? atMost(size / 2, length) : size;
    }

    @Override
    public String toString() {
        return tileWidth + "x" + tileHeight + "/" + blockWidth + "x" + blockHeight
                + (blockDepth > 1 ? "x" + blockDepth : "") + (registers == Registers.FORTY ? FORTY : "");
    }
}
