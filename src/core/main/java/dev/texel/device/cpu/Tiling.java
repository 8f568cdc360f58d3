package dev.texel.device.cpu;

import dev.texel.compiler.ir.WorkGroup;
import dev.texel.device.cpu.code.Routine;

/** An index space cut into tiles, which are numbered in row-major order. */
record Tiling(long width, int height, int depth, int tileWidth, int tileHeight) {
    private static final int AREA = 4096;

    private static final int TILES_PER_THREAD = 4;

    /** Chooses tiles of up to so many rows, and smaller ones if some threads would otherwise have none. */
    static Tiling of(long[] extents, int mostRows, int threads) {
        int rows = (int) Math.min(extents[1], mostRows);
        int columns = (int) Math.min(extents[0], Integer.highestOneBit(AREA / rows));
        Tiling tiling = new Tiling(extents[0], (int) extents[1], (int) extents[2], columns, rows);
        while (threads > 1
                && tiling.count() < (long) TILES_PER_THREAD * threads
                && tiling.tileWidth * tiling.tileHeight > 1) {
            tiling = tiling.halved();
        }
        return tiling;
    }

    /** Returns a space whose indices count work-groups, each of which is a tile. */
    static Tiling ofGroups(long[] extents, WorkGroup group) {
        return new Tiling(
                extents[0] / group.width(), (int) extents[1] / group.height(), (int) extents[2] / group.depth(), 1, 1);
    }

    private Tiling halved() {
        return tileHeight > 1
                ? new Tiling(width, height, depth, tileWidth, Math.ceilDiv(tileHeight, 2))
                : new Tiling(width, height, depth, Math.ceilDiv(tileWidth, 2), 1);
    }

    long count() {
        return Math.ceilDiv(width, tileWidth) * Math.ceilDiv(height, tileHeight) * depth;
    }

    void run(long tile, Routine routine) {
        long across = Math.ceilDiv(width, tileWidth);
        int down = Math.ceilDiv(height, tileHeight);
        long band = tile / across;
        long x = tile % across * tileWidth;
        int y = (int) (band % down) * tileHeight;
        routine.run(x, y, (int) (band / down), (int) Math.min(tileWidth, width - x), Math.min(tileHeight, height - y));
    }
}
