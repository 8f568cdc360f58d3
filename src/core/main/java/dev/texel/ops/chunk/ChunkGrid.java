package dev.texel.ops.chunk;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import java.util.List;
import java.util.stream.Stream;

/** A dataset cut into chunks of one size, but for those at the far edges. They are numbered in the order of a file. */
public record ChunkGrid(Size whole, int frames, Size chunk) {
    public long count() {
        return frames * perFrame();
    }

    public int frame(long index) {
        return (int) (index / perFrame());
    }

    public Region region(long index) {
        long inFrame = index % perFrame();
        return at((int) (inFrame % columns()), (int) (inFrame / columns() % rows()), (int)
                (inFrame / columns() / rows()));
    }

    /** Returns a chunk of full size, as near to the centre as can be. */
    public Region middle() {
        return at((columns() - 1) / 2, (rows() - 1) / 2, (slices() - 1) / 2);
    }

    /** Returns the grids whose chunks are half as long along one axis. Cuts across z, the cheapest, come first. */
    public List<ChunkGrid> halvings() {
        int width = chunk.width();
        int height = chunk.height();
        int depth = chunk.depth();
        return Stream.of(
                        new Size(chunk.dimensions(), width, height, Math.ceilDiv(depth, 2)),
                        new Size(chunk.dimensions(), width, Math.ceilDiv(height, 2), depth),
                        new Size(chunk.dimensions(), Math.ceilDiv(width, 2), height, depth))
                .filter(half -> !half.equals(chunk))
                .map(half -> new ChunkGrid(whole, frames, half))
                .toList();
    }

    /** Cuts a region across its longest axis, which keeps the halves as compact as they can be. */
    public static List<Region> halves(Region region) {
        int longest = Math.max(region.width(), Math.max(region.height(), region.depth()));
        Axis axis = region.depth() == longest ? Axis.Z : region.height() == longest ? Axis.Y : Axis.X;
        int start = Span.of(region, axis).start();
        return List.of(
                new Span(start, longest / 2).in(region, axis),
                new Span(start + longest / 2, longest - longest / 2).in(region, axis));
    }

    private Region at(int column, int row, int slice) {
        int x = column * chunk.width();
        int y = row * chunk.height();
        int z = slice * chunk.depth();
        return new Region(
                x,
                y,
                z,
                Math.min(chunk.width(), whole.width() - x),
                Math.min(chunk.height(), whole.height() - y),
                Math.min(chunk.depth(), whole.depth() - z));
    }

    private long perFrame() {
        return (long) columns() * rows() * slices();
    }

    private int columns() {
        return Math.ceilDiv(whole.width(), chunk.width());
    }

    private int rows() {
        return Math.ceilDiv(whole.height(), chunk.height());
    }

    private int slices() {
        return Math.ceilDiv(whole.depth(), chunk.depth());
    }
}
