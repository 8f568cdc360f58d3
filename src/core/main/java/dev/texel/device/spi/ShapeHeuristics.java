package dev.texel.device.spi;

import static dev.texel.compiler.ptx.PtxPrinter.WIDEST_STORE;

import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.pass.Privatization;
import dev.texel.compiler.ptx.Registers;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The launch shapes that are likely to suit a program: a first guess, and the candidates that are worth timing. */
public final class ShapeHeuristics {
    private static final int WARP = 32;

    /**
     * The most statements after tiling, which repeats the body. More would overflow the instruction cache and compile
     * slowly.
     */
    private static final int GUESS_BUDGET = 640;

    /** The same for a candidate, which may be larger because it is timed before it is kept. */
    private static final int CANDIDATE_BUDGET = 4096;

    /** The same for a tile whose indices share much of their work, and that fills the instruction cache at most. */
    private static final int SHARING_BUDGET = 8192;

    /** A smaller launch needs all of its indices as threads to fill a GPU, and is over too soon to time. */
    private static final long LARGE = 1 << 20;

    private static final long FEWEST_THREADS = LARGE / 4;
    private static final long LARGE_WITH_LOOPS = 1 << 14;

    /** Roughly what NVIDIA's compiler takes for any kernel, and further for each statement after tiling. */
    private static final Duration COMPILING_A_KERNEL = Duration.ofMillis(30);

    private static final Duration COMPILING_A_STATEMENT = Duration.ofNanos(200_000);

    private final Program program;
    private final long statements;
    private final boolean loops;
    private final boolean textured;
    private final int elementBytes;
    private final int multiprocessors;

    public ShapeHeuristics(Program program, int multiprocessors) {
        this.program = program;
        this.statements = Statement.all(program.body()).count();
        this.loops = Statement.all(program.body()).anyMatch(Statement.Loop.class::isInstance);
        this.textured = !program.textures().isEmpty();
        this.elementBytes = program.memories().stream()
                .filter(Program.MemorySlot::written)
                .mapToInt(Program.MemorySlot::elementBytes)
                .max()
                .orElse(WIDEST_STORE);
        this.multiprocessors = multiprocessors;
    }

    /** Returns a number that launches share if each of their axes rounds up to the same power of two. */
    public static long sizeClass(long[] extents) {
        long size = 0;
        for (long extent : extents) {
            size = size << Byte.SIZE | Long.numberOfLeadingZeros(Math.max(extent, 1) - 1);
        }
        return size;
    }

    /** Returns the largest extents of a size class. */
    public static long[] rounded(long[] extents) {
        return Arrays.stream(extents)
                .map(extent -> extent <= 1 ? 1 : Long.highestOneBit(Math.min(extent, 1L << 62) - 1) << 1)
                .toArray();
    }

    public boolean isWorthTuning(long[] extents) {
        return count(extents) >= (loops ? LARGE_WITH_LOOPS : LARGE);
    }

    private static double count(long[] extents) {
        return (double) extents[0] * extents[1] * extents[2];
    }

    public LaunchShape guess(long[] extents) {
        Optional<TileSharing> sharing = count(extents) >= LARGE && 2 * statements <= SHARING_BUDGET
                ? TileSharing.best(program, extents)
                : Optional.empty();
        LaunchShape shape = sharing.map(most -> along(most, extents)).orElseGet(() -> plain(extents));
        return spread(shape.within(extents), extents);
    }

    private LaunchShape plain(long[] extents) {
        // A warp that covers a compact patch finds more of its texels in the cache; one that covers a row coalesces.
        LaunchShape shape = textured && extents[2] > 1 ? new LaunchShape(16, 8, 2) : new LaunchShape(32, 8, 1);
        if (loops || count(extents) < LARGE) {
            return shape;
        }
        if (extents[1] > 1 && !Privatization.candidates(program).isEmpty()) {
            // Large blocks have fewer bins to clear and add, and tall tiles have many loads in flight.
            return new LaunchShape(16, 32, 1).with(affordable(new Tile(2, 8)));
        }
        int width = Math.clamp(WIDEST_STORE / elementBytes, 1, textured && extents[1] > 1 ? 2 : 4);
        int height = extents[1] == 1 ? 1 : textured && extents[2] == 1 ? 4 : 2;
        return shape.with(affordable(new Tile(width, height)));
    }

    private Tile affordable(Tile tile) {
        if (tile.places() == 1 || statements * tile.places() <= GUESS_BUDGET) {
            return tile;
        }
        int axis = tile.height() >= tile.width() ? 1 : 0;
        return affordable(tile.withSide(axis, tile.side(axis) / 2));
    }

    private LaunchShape along(TileSharing sharing, long[] extents) {
        int axis = sharing.axis();
        long longest = Math.min(SHARING_BUDGET / statements, (long) (count(extents) / FEWEST_THREADS));
        longest = axis == 0 ? Math.min(longest, Math.max(1, 2 * WIDEST_STORE / elementBytes)) : longest;
        int length = (int) Long.highestOneBit(Math.min(sharing.length(), longest));
        int blockWidth = !textured ? WARP : axis == 0 ? 8 : 16;
        return new LaunchShape(blockWidth, 128 / blockWidth, 1).with(Tile.ONE.withSide(axis, length));
    }

    /** Makes blocks smaller until there are enough for every multiprocessor. */
    private LaunchShape spread(LaunchShape shape, long[] extents) {
        double blocks =
                (double) shape.blocks(0, extents[0]) * shape.blocks(1, extents[1]) * shape.blocks(2, extents[2]);
        if (blocks >= 2.0 * multiprocessors || shape.threads() <= WARP) {
            return shape;
        }
        int z = Math.max(shape.blockDepth() / 2, 1);
        int y = shape.blockDepth() > 1 ? shape.blockHeight() : Math.max(shape.blockHeight() / 2, 1);
        return spread(shape.withBlock(shape.threads() / 2 / (y * z), y, z), extents);
    }

    /** Returns a shape, and then the same with other tiles. */
    public List<LaunchShape> otherTiles(LaunchShape shape, long[] extents) {
        Stream<Tile> flat = extents[1] == 1
                ? Stream.of(1, 2, 4, 8, 16).map(width -> new Tile(width, 1))
                : Stream.of(
                        Tile.ONE,
                        new Tile(1, 2),
                        new Tile(1, 4),
                        new Tile(1, 8),
                        new Tile(2, 2),
                        new Tile(2, 4),
                        new Tile(2, 8),
                        new Tile(4, 1),
                        new Tile(4, 2),
                        new Tile(4, 4),
                        new Tile(8, 1),
                        new Tile(8, 2));
        Stream<Tile> deep = Stream.of(new Tile(1, 1, 4), new Tile(1, 1, 8), new Tile(2, 1, 4), new Tile(4, 1, 2));
        Stream<Tile> tiles = extents[2] > 1 ? Stream.concat(flat, deep) : flat;
        return startingWith(shape, tiles.filter(this::isWorthTrying).map(shape::with), extents);
    }

    /** Estimates how long the new kernels among {@link #otherTiles} take to compile. */
    public Duration timeToCompileOtherTiles(LaunchShape shape, long[] extents) {
        return otherTiles(shape, extents).stream()
                .skip(1)
                .map(other -> COMPILING_A_STATEMENT
                        .multipliedBy(statements * other.tile().places())
                        .plus(COMPILING_A_KERNEL))
                .reduce(Duration.ZERO, Duration::plus);
    }

    private boolean isWorthTrying(Tile tile) {
        int indices = tile.places();
        boolean narrow = tile.width() * elementBytes <= 2 * WIDEST_STORE;
        return indices == 1 || (narrow && statements * indices <= CANDIDATE_BUDGET && (!loops || indices <= 8));
    }

    /** Returns a shape, and then the same with other blocks and numbers of registers. */
    public List<LaunchShape> otherBlocks(LaunchShape shape, long[] extents) {
        Stream<LaunchShape> flat = Stream.of(
                shape.withBlock(8, 8, 1),
                shape.withBlock(128, 1, 1),
                shape.withBlock(32, 4, 1),
                shape.withBlock(16, 8, 1),
                shape.withBlock(8, 16, 1),
                shape.withBlock(4, 32, 1),
                shape.withBlock(32, 8, 1),
                shape.withBlock(16, 16, 1),
                shape.withBlock(8, 32, 1),
                shape.withBlock(32, 16, 1),
                shape.withBlock(16, 32, 1));
        Stream<LaunchShape> deep = Stream.of(
                shape.withBlock(16, 8, 2),
                shape.withBlock(16, 4, 4),
                shape.withBlock(8, 8, 4),
                shape.withBlock(8, 4, 4),
                shape.withBlock(8, 4, 8),
                shape.withBlock(16, 2, 8));
        Stream<LaunchShape> blocks = extents[2] > 1 ? Stream.concat(flat, deep) : flat;
        return startingWith(
                shape, blocks.flatMap(block -> Stream.of(Registers.values()).map(block::with)), extents);
    }

    private static List<LaunchShape> startingWith(LaunchShape first, Stream<LaunchShape> others, long[] extents) {
        return Stream.concat(Stream.of(first), others.map(shape -> shape.within(extents)))
                .distinct()
                .toList();
    }
}
