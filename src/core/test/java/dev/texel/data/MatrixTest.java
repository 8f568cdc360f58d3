package dev.texel.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MatrixTest {
    @Test
    void aBuilderSortsEntriesAndAddsDuplicatesInTheOrderGiven() {
        SparseMatrix matrix = SparseMatrix.builder(3, 4)
                .add(2, 3, 1e17)
                .add(0, 2, 5)
                .add(2, 3, -1e17)
                .add(2, 0, 7)
                .add(2, 3, 1)
                .build();
        assertThat(matrix.rowStarts().toArray()).containsExactly(0, 1, 1, 3);
        assertThat(matrix.columnIndices().toArray()).containsExactly(2, 0, 3);
        assertThat(matrix.values().toArray()).containsExactly(5, 7, 1);
        assertThat(matrix.get(2, 1)).isZero();
    }

    @Test
    void buffersThatAreNoMatrixAreRefused() {
        assertThatThrownBy(() -> new SparseMatrix(1, 2, Ints.of(0, 2), Ints.of(1, 0), Doubles.of(1, 2)))
                .hasMessageContaining("must rise");
        assertThatThrownBy(() -> new SparseMatrix(1, 2, Ints.of(0, 1), Ints.of(2), Doubles.of(1)))
                .hasMessageContaining("within 0 to 1");
        assertThatThrownBy(() -> new SparseMatrix(2, 2, Ints.of(0, 5, 1), Ints.of(0), Doubles.of(1)))
                .hasMessageContaining("row 0 runs from 0 to 5");
        assertThatThrownBy(() -> new DenseMatrix(2, 2, Floats.of(1, 2, 3)))
                .hasMessageContaining("2 rows and 2 columns");
        assertThatThrownBy(() -> SparseMatrix.builder(1, 1).add(1, 0, 1)).hasMessageContaining("(1, 0) is outside");
    }
}
