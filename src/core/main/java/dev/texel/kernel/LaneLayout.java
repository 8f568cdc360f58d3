package dev.texel.kernel;

import dev.texel.data.Buffer;
import dev.texel.data.Size;
import dev.texel.data.memory.Specialized;
import java.util.stream.IntStream;

/**
 * How a {@link GridReduction} deals out a tile's indices to lanes, each of which combines its own in turn. A box of
 * lanes steps through the tile, so neighbouring lanes read neighbouring values. This decides the results' bits, so it
 * depends on nothing but the sizes.
 *
 * @param values the number of results for each tile
 * @param even whether all lanes take as many steps, as vector code and a GPU thread's tile like
 * @param abreast whether the lanes along x have no gaps between their indices, so that vector code can load whole rows
 */
record LaneLayout(
        Axis x,
        Axis y,
        Axis z,
        @Specialized int values,
        @Specialized boolean even,
        @Specialized boolean abreast) {
    private static final int MOST_VALUES = 128;

    /** With a few loads in flight in each, this many lanes keep the largest GPU's memory busy. */
    private static final int MOST_LANES = 1 << 17;

    /** Each lane writes all its values, so with many values there are fewer lanes, to keep these in a GPU's cache. */
    private static final int PARTIALS_IN_CACHE = 1 << 21;

    /** No reduction has more partial results, so ints can number them. */
    private static final int MOST_SCRATCH = 1 << 30;

    /** With fewer steps, writing the partial results would cost as much as making them. */
    private static final int LEAST_STEPS = 16;

    /** Beyond about this many steps, each of which rounds, a grid gets more lanes instead. */
    private static final int MOST_STEPS = 512;

    /** A lane steps along x first, by at most this much, so that a CPU's scalar code stays within its cache. */
    private static final int WIDEST_BOX = 256;

    private static final int DIVISORS_TRIED = 4096;
    private static final int WARP = 32;

    /** A GPU reads at least this many floats at a time. */
    private static final int SECTOR = 8;

    /** One axis of the grid, with so many lanes in each tile. Lanes are numbered through all the tiles. */
    record Axis(int length, int tile, int tiles, int lanes, int steps) {
        /** Takes at most about the wanted lanes, in multiples of a unit, and if it can a number that divides a tile. */
        static Axis of(int length, int tile, double wanted, int unit) {
            int most = Math.max((int) wanted / unit, 1) * unit;
            int lanes = IntStream.iterate(Math.min(most, tile), fewer -> fewer > most / 2, fewer -> fewer - unit)
                    .limit(DIVISORS_TRIED)
                    .filter(fewer -> tile % fewer == 0)
                    .findFirst()
                    .orElse(Math.min(most, tile));
            return new Axis(length, tile, Math.ceilDiv(length, tile), lanes, Math.ceilDiv(tile, lanes));
        }

        boolean isEven() {
            return tile % lanes == 0 && length % tile == 0;
        }

        int allLanes() {
            return tiles * lanes;
        }

        int firstIndex(int lane) {
            return lane / lanes * tile + lane % lanes;
        }

        /** Returns how many steps leave a lane within its tile and the grid. */
        int stepsOf(int lane) {
            int left = Math.min(tile, length - lane / lanes * tile) - lane % lanes;
            return Math.min(left > 0 ? (left - 1) / lanes + 1 : 0, steps);
        }
    }

    static LaneLayout of(Size grid, Size tile, Buffer results) {
        int width = Math.min(tile.width(), grid.width());
        int height = Math.min(tile.height(), grid.height());
        int depth = Math.min(tile.depth(), grid.depth());
        Size counts = new Size(
                grid.dimensions(),
                Math.ceilDiv(grid.width(), width),
                Math.ceilDiv(grid.height(), height),
                Math.ceilDiv(grid.depth(), depth));
        double tiles = (double) counts.width() * counts.height() * counts.depth();
        int values = valuesPerTile(counts, tiles, results);
        double indices = (double) width * height * depth;
        double enough = Math.min(MOST_LANES, PARTIALS_IN_CACHE / values) / tiles;
        double lanes = Math.clamp(enough, indices / MOST_STEPS, indices / LEAST_STEPS);
        int unit = width >= WIDEST_BOX ? WARP : width > SECTOR ? SECTOR : 1;
        Axis x = Axis.of(grid.width(), width, Math.max(Math.min(lanes, WIDEST_BOX), lanes / height / depth), unit);
        Axis y = Axis.of(grid.height(), height, lanes / x.lanes(), 1);
        Axis z = Axis.of(grid.depth(), depth, lanes / x.lanes() / y.lanes(), 1);
        if ((double) results.length() * x.lanes() * y.lanes() * z.lanes() > MOST_SCRATCH) {
            throw new IllegalArgumentException(
                    "a grid of %s in tiles of %s is too large for one reduction: reduce it in parts"
                            .formatted(grid, tile));
        }
        return new LaneLayout(
                x, y, z, values, x.isEven() && y.isEven() && z.isEven(), x.tiles() == 1 || x.steps() == 1);
    }

    private static int valuesPerTile(Size counts, double tiles, Buffer results) {
        double values = results.length() / tiles;
        if (values < 1 || values > MOST_VALUES || values != Math.rint(values)) {
            throw new IllegalArgumentException(
                    tiles == 1
                            ? "a reduction needs a buffer of 1 to %d elements, not %s".formatted(MOST_VALUES, results)
                            : ("the reduction has %s tiles, counting those that an edge cuts short, "
                                            + "so its buffer's length must be a multiple of %,.0f, from %<,.0f to %,.0f, "
                                            + "but the buffer is %s")
                                    .formatted(counts, tiles, tiles * MOST_VALUES, results));
        }
        return (int) values;
    }

    /** Returns the number of lanes in a tile, which is the number of partial results that make one result. */
    int lanes() {
        return x.lanes() * y.lanes() * z.lanes();
    }

    /** Returns the number of a lane's tile, in row-major order. */
    int tileOf(int laneX, int laneY, int laneZ) {
        return (laneZ / z.lanes() * y.tiles() + laneY / y.lanes()) * x.tiles() + laneX / x.lanes();
    }

    /** Returns a lane's number within its tile, in row-major order. */
    int placeOf(int laneX, int laneY, int laneZ) {
        return (laneZ % z.lanes() * y.lanes() + laneY % y.lanes()) * x.lanes() + laneX % x.lanes();
    }
}
