package dev.texel.data;

import dev.texel.data.memory.Memory;

/**
 * A matrix that stores every element, row after row.
 *
 * {@snippet :
 * double three = new DenseMatrix(2, 2, Floats.of(1, 2, 3, 4)).get(1, 0);
 * }
 *
 * @param rows at least 1
 * @param columns at least 1
 * @param values {@link Doubles} or {@link Floats}, with {@code rows * columns} elements
 */
public record DenseMatrix(int rows, int columns, Buffer values) implements Matrix {
    /** Throws {@link IllegalArgumentException} unless the values are as described. */
    public DenseMatrix {
        if (!(values instanceof Doubles || values instanceof Floats)) {
            throw new IllegalArgumentException("a dense matrix holds Doubles or Floats, not " + values);
        }
        if (rows < 1 || columns < 1 || values.length() != (long) rows * columns) {
            throw new IllegalArgumentException(
                    "%s cannot be a matrix of %d rows and %d columns".formatted(values, rows, columns));
        }
    }

    @Override
    public double get(int row, int column) {
        long index = (long) Memory.checkIndex(row, rows) * columns + Memory.checkIndex(column, columns);
        return values instanceof Floats floats ? floats.get(index) : ((Doubles) values).get(index);
    }

    @Override
    public void close() {
        values.close();
    }
}
