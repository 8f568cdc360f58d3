package dev.texel.ops.filter;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;

/**
 * Spreads the work of pixels that have very many terms. One index sums each piece of a pixel's terms, and further
 * passes merge the pieces in order. So a few threads are not left with all of the work, for longer than a GPU allows.
 * Callers cut the pieces by the whole source, so chunks change no bit.
 *
 * @param size that of the pixels to compute
 */
public record PartialSums(Chunk chunk, Size size, int channels, Merger merger) {
    /** A pixel with up to this many terms is left to one index. */
    public static final int MOST_TERMS = 1 << 14;

    /** The most terms in a piece, and the most pieces that one index merges. */
    public static final int PIECE = 1 << 10;

    /** Below this width, neighbouring indices along x are too few to keep a GPU's threads busy. */
    private static final int WIDE = 32;

    /** Gives the sum of one piece of a pixel's terms. */
    public interface Piece extends Kernel {
        Double4 at(int x, int y, int z, int piece);
    }

    /** Joins the sum so far with that of the next piece. */
    public interface Merger extends Kernel {
        Double4 merge(Double4 sum, Double4 next);
    }

    /** Gives the sum of all of a pixel's terms. */
    public interface Total extends Kernel {
        Double4 at(int x, int y, int z);
    }

    /** Adds the passes to the chunk, and returns what its kernel must call. */
    public Total of(int pieces, Piece piece) {
        Piece stored = stored(pieces, piece);
        Piece groups = (x, y, z, group) -> {
            int first = group * PIECE;
            Double4 sum = stored.at(x, y, z, first);
            for (int i = first + 1; i < Math.min(first + PIECE, pieces); i++) {
                sum = merger.merge(sum, stored.at(x, y, z, i));
            }
            return sum;
        };
        return pieces <= PIECE ? (x, y, z) -> groups.at(x, y, z, 0) : of(Math.ceilDiv(pieces, PIECE), groups);
    }

    /** Has a pass compute every piece into one image, where each has a tile, and returns what reads them back. */
    private Piece stored(int pieces, Piece piece) {
        int width = size.width();
        int height = size.height();
        Format format = new Format(Component.FLOAT64, channels);
        if (width < WIDE) {
            Image row = chunk.scratch(
                    format, Dimensionality.sizeLike(size, Math.multiplyExact(width, pieces), height, size.depth()));
            chunk.runFirst(Dimensionality.fill(row, (x, y, z) -> piece.at(x % width, y, z, x / width)));
            return (x, y, z, i) -> row.getDouble4(i * width + x, y, z);
        }
        Image column = chunk.scratch(
                format, Dimensionality.sizeLike(size, width, Math.multiplyExact(height, pieces), size.depth()));
        chunk.runFirst(Dimensionality.fill(column, (x, y, z) -> piece.at(x, y % height, z, y / height)));
        return (x, y, z, i) -> column.getDouble4(x, i * height + y, z);
    }
}
