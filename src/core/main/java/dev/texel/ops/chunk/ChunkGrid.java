package dev.texel.ops.chunk;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import java.util.List;
import java.util.stream.Stream;

/**
 * A dataset cut into chunks of one size, but for those at the far edges. They are numbered in the order of a file.
 *
 * @param chunk is rounded up to whole blocks
 * @param block what the sink stores whole
 */
public record ChunkGrid(Size whole, int frames, Size chunk, Size block) {
    public ChunkGrid {
        chunk = new Size(
                whole.dimensions(),
                inBlocks(chunk.width(), block.width(), whole.width()),
                inBlocks(chunk.height(), block.height(), whole.height()),
                inBlocks(chunk.depth(), block.depth(), whole.depth()));
    }

    private static int inBlocks(long length, int block, int whole) {
        return (int) Math.min(Math.ceilDiv(length, block) * block, whole);
    }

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

    /** Returns a chunk of full size, halfway between the centre and a corner. */
    public Region halfwayOut() {
        return at(columns() / 4, rows() / 4, slices() / 4);
    }

    /** Returns the grids whose chunks are half as long along one axis. Cuts across z, the cheapest, come first. */
    public Stream<ChunkGrid> halvings() {
        return Stream.of(Axis.Z, Axis.Y, Axis.X)
                .map(axis -> with(axis, half(Span.lengthOf(chunk, axis), axis)))
                .filter(half -> !half.equals(this));
    }

    /** Returns the grids that have one halving more, one fewer, or one along another axis. */
    public Stream<ChunkGrid> neighbours() {
        List<ChunkGrid> coarser =
                Stream.of(Axis.values()).map(this::beforeHalving).toList();
        return Stream.concat(
                coarser.stream(),
                Stream.concat(Stream.of(this), coarser.stream()).flatMap(ChunkGrid::halvings));
    }

    private ChunkGrid beforeHalving(Axis axis) {
        int length = Span.lengthOf(whole, axis);
        while (half(length, axis) > Span.lengthOf(chunk, axis)) {
            length = half(length, axis);
        }
        return with(axis, length);
    }

    private int half(int length, Axis axis) {
        return inBlocks(Math.ceilDiv(length, 2), Span.lengthOf(block, axis), length);
    }

    private ChunkGrid with(Axis axis, int length) {
        return new ChunkGrid(
                whole, frames, new Span(0, length).in(Region.of(chunk), axis).sizeIn(chunk), block);
    }

    /** Cuts a region across its longest axis, which keeps the halves compact; between blocks, if it has several. */
    public static List<Region> halves(Region region, Size block) {
        int across = Math.ceilDiv(region.width(), block.width());
        int down = Math.ceilDiv(region.height(), block.height());
        int deep = Math.ceilDiv(region.depth(), block.depth());
        int longest = Math.max(across, Math.max(down, deep));
        if (longest == 1 && block.count() > 1) {
            return halves(region, Size.of(1));
        }
        Axis axis = deep == longest ? Axis.Z : down == longest ? Axis.Y : Axis.X;
        Span span = Span.of(region, axis);
        int first = longest / 2 * Span.lengthOf(block, axis);
        return List.of(
                new Span(span.start(), first).in(region, axis),
                new Span(span.start() + first, span.length() - first).in(region, axis));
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
