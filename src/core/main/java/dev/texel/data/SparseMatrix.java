package dev.texel.data;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.texel.data.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * A matrix in compressed sparse rows. Row {@code r} has the entries from {@code rowStarts[r]} up to {@code
 * rowStarts[r + 1]}, in rising order of column. The values may be changed later; the indices may not.
 *
 * {@snippet :
 * SparseMatrix matrix = SparseMatrix.builder(2, 2).add(0, 0, 4).add(1, 1, 3).add(0, 1, -1).build();
 * }
 *
 * @param rows at least 1
 * @param columns at least 1
 * @param rowStarts {@code rows + 1} positions, from 0 to the number of entries
 * @param columnIndices the column of each entry, counted from 0
 * @param values the value of each entry
 */
public record SparseMatrix(int rows, int columns, Ints rowStarts, Ints columnIndices, Doubles values)
        implements Matrix {
    /** Throws {@link IllegalArgumentException} unless the buffers are as described. */
    public SparseMatrix {
        requireSize(rows, columns);
        if (rowStarts.length() != rows + 1L || columnIndices.length() != values.length()) {
            throw new IllegalArgumentException("%d rows need %d starts and an index for each value, not %s, %s and %s"
                    .formatted(rows, rows + 1L, rowStarts, columnIndices, values));
        }
        if (rowStarts.get(0) != 0 || rowStarts.get(rows) != values.length()) {
            throw new IllegalArgumentException("the row starts must run from 0 to %d, not from %d to %d"
                    .formatted(values.length(), rowStarts.get(0), rowStarts.get(rows)));
        }
        rowStarts.read(starts -> columnIndices.read(indices -> {
            for (int row = 0; row < rows; row++) {
                requireRow(row, starts, indices, columns);
            }
        }));
    }

    private static void requireSize(int rows, int columns) {
        if (rows < 1 || columns < 1) {
            throw new IllegalArgumentException(
                    "a matrix has at least one row and one column, not %d and %d".formatted(rows, columns));
        }
    }

    private static void requireRow(int row, MemorySegment starts, MemorySegment indices, int columns) {
        int start = starts.getAtIndex(JAVA_INT_UNALIGNED, row);
        int end = starts.getAtIndex(JAVA_INT_UNALIGNED, row + 1L);
        if (end < start || end > indices.byteSize() / Integer.BYTES) {
            throw new IllegalArgumentException(
                    "the row starts must not fall, but row %d runs from %d to %d".formatted(row, start, end));
        }
        int previous = -1;
        for (int entry = start; entry < end; entry++) {
            int column = indices.getAtIndex(JAVA_INT_UNALIGNED, entry);
            if (column <= previous || column >= columns) {
                throw new IllegalArgumentException(
                        "row %d's columns must rise within 0 to %d, but entry %d has %d: a builder sorts them"
                                .formatted(row, columns - 1, entry, column));
            }
            previous = column;
        }
    }

    /** Returns a builder of a matrix of this size, with no entries yet. */
    public static Builder builder(int rows, int columns) {
        requireSize(rows, columns);
        return new Builder(rows, columns);
    }

    @Override
    public double get(int row, int column) {
        Memory.checkIndex(column, columns);
        int low = rowStarts.get(Memory.checkIndex(row, rows));
        int high = rowStarts.get(row + 1L);
        while (low < high) {
            int middle = (low + high) >>> 1;
            int found = columnIndices.get(middle);
            if (found == column) {
                return values.get(middle);
            } else if (found < column) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 0;
    }

    @Override
    public void close() {
        rowStarts.close();
        columnIndices.close();
        values.close();
    }

    /**
     * Collects entries in any order, on one thread. Those that share a place add up, in the order given.
     *
     * {@snippet :
     * double three = SparseMatrix.builder(1, 1).add(0, 0, 1).add(0, 0, 2).build().get(0, 0);
     * }
     */
    public static final class Builder {
        private static final int MAX_ENTRIES = Integer.MAX_VALUE - 8;

        private final int rows;
        private final int columns;
        private int[] rowOf = new int[16];
        private int[] columnOf = new int[16];
        private double[] valueOf = new double[16];
        private int count;

        private Builder(int rows, int columns) {
            this.rows = rows;
            this.columns = columns;
        }

        /** Adds to the element in this row and column, counted from 0. */
        public Builder add(int row, int column, double value) {
            if (row < 0 || row >= rows || column < 0 || column >= columns) {
                throw new IndexOutOfBoundsException(
                        "(%d, %d) is outside a matrix of %d rows and %d columns".formatted(row, column, rows, columns));
            }
            if (count == rowOf.length) {
                grow();
            }
            rowOf[count] = row;
            columnOf[count] = column;
            valueOf[count++] = value;
            return this;
        }

        private void grow() {
            if (count == MAX_ENTRIES) {
                throw new IllegalStateException("a sparse matrix holds at most %,d entries".formatted(MAX_ENTRIES));
            }
            int capacity = (int) Math.min(count * 3L / 2, MAX_ENTRIES);
            rowOf = Arrays.copyOf(rowOf, capacity);
            columnOf = Arrays.copyOf(columnOf, capacity);
            valueOf = Arrays.copyOf(valueOf, capacity);
        }

        /** Returns a new matrix of the entries so far. */
        public SparseMatrix build() {
            int[] ends = new int[rows];
            long[] keys = groupByRow(ends);
            int[] starts = new int[rows + 1];
            int[] indices = new int[count];
            double[] sums = new double[count];
            int kept = 0;
            int next = 0;
            for (int row = 0; row < rows; row++) {
                Arrays.sort(keys, next, ends[row]);
                for (; next < ends[row]; next++) {
                    int entry = (int) keys[next];
                    if (kept > starts[row] && indices[kept - 1] == columnOf[entry]) {
                        sums[kept - 1] += valueOf[entry];
                    } else {
                        indices[kept] = columnOf[entry];
                        sums[kept++] = valueOf[entry];
                    }
                }
                starts[row + 1] = kept;
            }
            return new SparseMatrix(
                    rows,
                    columns,
                    Ints.of(starts),
                    filled(Ints.allocate(kept), MemorySegment.ofArray(indices)),
                    filled(Doubles.allocate(kept), MemorySegment.ofArray(sums)));
        }

        /**
         * Returns a key for each entry, row by row, and notes where the rows end. A key has the column in its high half
         * and the entry's number in its low half, so sorting a row keeps the order in which its entries were added.
         */
        private long[] groupByRow(int[] ends) {
            for (int entry = 0; entry < count; entry++) {
                ends[rowOf[entry]]++;
            }
            for (int row = 0, start = 0; row < rows; row++) {
                int length = ends[row];
                ends[row] = start;
                start += length;
            }
            long[] keys = new long[count];
            for (int entry = 0; entry < count; entry++) {
                keys[ends[rowOf[entry]]++] = ((long) columnOf[entry] << 32) | entry;
            }
            return keys;
        }

        private static <B extends Buffer> B filled(B buffer, MemorySegment values) {
            buffer.copyFrom(values.asSlice(0, buffer.byteSize()));
            return buffer;
        }
    }
}
