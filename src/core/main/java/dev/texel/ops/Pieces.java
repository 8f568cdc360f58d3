package dev.texel.ops;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The rows of a sparse matrix, cut into pieces that are short enough for one index each. The pieces of a long row take
 * its entries in turn, so that neighbouring pieces read nearby columns.
 */
final class Pieces {
    /** The most entries in a piece. A GPU takes tens of microseconds over these, however idle it is. */
    static final int LONGEST = 64;

    private final int[] rowStarts;
    private final int[] rowOf;
    private final int[] rankOf;

    /** Cuts the rows whose entries lie between these positions. */
    Pieces(int[] rowStarts) {
        this.rowStarts = rowStarts;
        int count = rows().map(this::countIn).reduce(0, Math::addExact);
        this.rowOf = new int[count];
        this.rankOf = new int[count];
        for (int row = 0, piece = 0; piece < count; row++) {
            for (int rank = 0; rank < countIn(row); rank++, piece++) {
                rowOf[piece] = row;
                rankOf[piece] = rank;
            }
        }
    }

    int count() {
        return rowOf.length;
    }

    int row(int piece) {
        return rowOf[piece];
    }

    /** Returns the piece's place among those of its row. */
    int rank(int piece) {
        return rankOf[piece];
    }

    int length(int piece) {
        return Math.ceilDiv(rowLength(row(piece)) - rank(piece), countIn(row(piece)));
    }

    /** Returns the position of one of the piece's entries. */
    int entry(int piece, int step) {
        return rowStarts[row(piece)] + rank(piece) + step * countIn(row(piece));
    }

    /** Returns how many pieces a row has. An empty row has one, which writes its zero. */
    int countIn(int row) {
        return Math.max(Math.ceilDiv(rowLength(row), LONGEST), 1);
    }

    /** Returns the rows that have several pieces. */
    int[] cutRows() {
        return rows().filter(row -> countIn(row) > 1).toArray();
    }

    /** Returns the pieces, longest first within each window of so many. Windows keep nearby rows near. */
    int[] sortedWithin(int window) {
        long[] keys = new long[count()];
        Arrays.setAll(keys, piece -> (long) (LONGEST - length(piece)) << 32 | piece);
        for (long from = 0; from < keys.length; from += window) {
            Arrays.sort(keys, (int) from, (int) Math.min(from + window, keys.length));
        }
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    private int rowLength(int row) {
        return rowStarts[row + 1] - rowStarts[row];
    }

    private IntStream rows() {
        return IntStream.range(0, rowStarts.length - 1);
    }
}
