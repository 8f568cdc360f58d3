package dev.texel.device.spi;

import static dev.texel.compiler.ptx.PtxPrinter.MOST_THREADS;

import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.ptx.Registers;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a launch on a GPU is divided: the tile of indices that each thread computes, and the block of threads. All are
 * powers of two, so that the threads past the end of an axis never have indices past 2³¹. A work-group has no such
 * threads, and may have any shape.
 */
public record LaunchShape(Tile tile, int blockWidth, int blockHeight, int blockDepth, Registers registers) {
    static final int LONGEST_TILE = 16;
    static final int DEEPEST_BLOCK = 64;

    private static final String FORTY = "/40";
    private static final String BOX = "(\\d{1,3})x(\\d{1,3})(?:x(\\d{1,3}))?";
    private static final Pattern TEXT = Pattern.compile(BOX + "/" + BOX + "(/40)?");

    public LaunchShape(int blockWidth, int blockHeight, int blockDepth) {
        this(Tile.ONE, blockWidth, blockHeight, blockDepth, Registers.FREE);
    }

    /** Reads what {@link #toString()} writes. */
    public static Optional<LaunchShape> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int[] sizes = new int[parts.groupCount() - 1];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = parts.group(i + 1) == null ? 1 : Integer.parseInt(parts.group(i + 1));
            if (Integer.bitCount(sizes[i]) != 1 || (i < 3 && sizes[i] > LONGEST_TILE)) {
                return Optional.empty();
            }
        }
        Tile tile = new Tile(sizes[0], sizes[1], sizes[2]);
        Registers registers = text.endsWith(FORTY) ? Registers.FORTY : Registers.FREE;
        return Optional.of(new LaunchShape(tile, sizes[3], sizes[4], sizes[5], registers))
                .filter(shape -> tile.places() <= LONGEST_TILE * LONGEST_TILE)
                .filter(shape -> shape.threads() <= MOST_THREADS && shape.blockDepth <= DEEPEST_BLOCK);
    }

    /** Returns the shape that a setting gives every kernel, or throws if that is malformed. */
    public static Optional<LaunchShape> forced(DeviceSettings settings, DeviceSettings.Key key) {
        String text = settings.get(key).orElse("");
        return text.isEmpty()
                ? Optional.empty()
                : Optional.of(parse(text)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "%s is \"%s\": give a tile and a block in powers of two, such as 4x2/32x8, with tile sides up to %d and up to %d threads"
                                        .formatted(key.property(), text, LONGEST_TILE, MOST_THREADS))));
    }

    public int threads() {
        return blockWidth * blockHeight * blockDepth;
    }

    public Tile block() {
        return new Tile(blockWidth, blockHeight, blockDepth);
    }

    public int block(int axis) {
        return axis == 0 ? blockWidth : axis == 1 ? blockHeight : blockDepth;
    }

    /** Returns how many blocks cover an axis. */
    public long blocks(int axis, long extent) {
        return Math.ceilDiv(extent, tile.side(axis) * block(axis));
    }

    public LaunchShape with(Tile other) {
        return new LaunchShape(other, blockWidth, blockHeight, blockDepth, registers);
    }

    public LaunchShape with(Registers others) {
        return new LaunchShape(tile, blockWidth, blockHeight, blockDepth, others);
    }

    public LaunchShape withBlock(int width, int height, int depth) {
        return new LaunchShape(tile, width, height, depth, registers);
    }

    /**
     * Returns the nearest shape that is no longer than the space on any axis. Threads that one axis cannot use go to
     * the others.
     */
    public LaunchShape within(long[] extents) {
        Tile fitted = new Tile(
                atMost(tile.width(), extents[0]), atMost(tile.height(), extents[1]), atMost(tile.depth(), extents[2]));
        long columns = Math.ceilDiv(extents[0], fitted.width());
        long rows = Math.ceilDiv(extents[1], fitted.height());
        long slices = Math.ceilDiv(extents[2], fitted.depth());
        int z = atMost(blockDepth, slices);
        int x = atMost(threads() / (atMost(blockHeight, rows) * z), columns);
        int y = atMost(threads() / (x * z), rows);
        return new LaunchShape(fitted, x, y, atMost(Math.min(threads() / (x * y), DEEPEST_BLOCK), slices), registers);
    }

    /** Halves a power of two while half of it still covers a length. */
    private static int atMost(int size, long length) {
        return size > 1 && size / 2 >= length ? atMost(size / 2, length) : size;
    }

    @Override
    public String toString() {
        return tile + "/" + blockWidth + "x" + blockHeight + (blockDepth > 1 ? "x" + blockDepth : "")
                + (registers == Registers.FORTY ? FORTY : "");
    }
}
