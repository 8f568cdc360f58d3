package dev.texel.ops.linalg;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The rows of a sparse matrix, cut into segments that are short enough for one index each. The segments of a long row
 * take its entries in turn, so that neighbouring segments read nearby columns.
 */
final class RowSegments {
    /**
     * The most entries in a segment. One thread reads them in turn, which takes tens of microseconds even on an idle
     * GPU.
     */
    static final int LONGEST = 64;

    private final int[] rowStarts;
    private final int[] rowOf;
    private final int[] rankOf;

    /** Cuts the rows whose entries lie between these positions. */
    RowSegments(int[] rowStarts) {
        this.rowStarts = rowStarts;
        int count = rows().map(this::countIn).reduce(0, Math::addExact);
        this.rowOf = new int[count];
        this.rankOf = new int[count];
        for (int row = 0, segment = 0; segment < count; row++) {
            for (int rank = 0; rank < countIn(row); rank++, segment++) {
                rowOf[segment] = row;
                rankOf[segment] = rank;
            }
        }
    }

    int count() {
        return rowOf.length;
    }

    int row(int segment) {
        return rowOf[segment];
    }

    /** Returns the segment's place among those of its row. */
    int rank(int segment) {
        return rankOf[segment];
    }

    int length(int segment) {
        return Math.ceilDiv(rowLength(row(segment)) - rank(segment), countIn(row(segment)));
    }

    /** Returns the position of one of the segment's entries. */
    int entry(int segment, int step) {
        return rowStarts[row(segment)] + rank(segment) + step * countIn(row(segment));
    }

    /** Returns how many segments a row has. An empty row has one, which writes its zero. */
    int countIn(int row) {
        return Math.max(Math.ceilDiv(rowLength(row), LONGEST), 1);
    }

    /** Returns the rows that have several segments. */
    int[] cutRows() {
        return rows().filter(row -> countIn(row) > 1).toArray();
    }

    /**
     * Returns the segments, longest first within each window of so many. Sorting no further keeps nearby rows together.
     */
    int[] sortedWithin(int window) {
        long[] keys = new long[count()];
        Arrays.setAll(keys, segment -> (long) (LONGEST - length(segment)) << 32 | segment);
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
