package dev.texel.io.matrixmarket;

import dev.texel.data.Buffer;
import dev.texel.data.DenseMatrix;
import dev.texel.data.Doubles;
import dev.texel.data.Format;
import dev.texel.data.Matrix;
import dev.texel.data.SparseMatrix;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.LineTokenizer;
import dev.texel.io.spi.NumberColumn;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;

/** Reads Matrix Market. EJML's reader is not used, since it drops the mirrored half of a symmetric file. */
public final class MatrixMarket {
    private static final String COMMENT = "%";

    /** The memory that an entry takes in the builder and the finished matrix together. */
    private static final int BYTES_PER_ENTRY = 56;

    /** Rows and columns count towards the limit even when empty, as do their elements in a product's vectors. */
    private static final int BYTES_PER_ROW = 20;

    private static final int BYTES_PER_COLUMN = 8;

    private enum Symmetry {
        GENERAL,
        SYMMETRIC,
        SKEW;

        double mirror(double value) {
            return this == SKEW ? -value : value;
        }

        /** Returns the first row of a column that an array stores. */
        int firstRow(int column) {
            return this == GENERAL ? 0 : this == SYMMETRIC ? column : column + 1;
        }
    }

    private final InputFile input;
    private final LineTokenizer text;
    private final boolean vector;
    private final boolean coordinate;
    private final boolean pattern;
    private final Symmetry symmetry;
    private final int rows;
    private final int columns;

    /** Reads the banner and the sizes. */
    private MatrixMarket(InputFile input) throws IOException {
        this.input = input;
        this.text = new LineTokenizer(input);
        if (!findBanner(text)) {
            throw text.bad("expected a first line such as '%%MatrixMarket matrix coordinate real general'");
        }
        vector = choice(1, "object", "matrix", "vector").equals("vector");
        coordinate = choice(2, "format", "coordinate", "array").equals("coordinate");
        pattern = choice(3, "field", "real", "double", "integer", "unsigned-integer", "pattern")
                .equals("pattern");
        symmetry = switch (choice(4, "symmetry", "general", "symmetric", "skew-symmetric", "hermitian")) {
            case "general" -> Symmetry.GENERAL;
            case "skew-symmetric" -> Symmetry.SKEW;
            default -> Symmetry.SYMMETRIC;
        };
        if (pattern && !coordinate) {
            throw text.bad("an array cannot be a pattern");
        }
        if (!text.next(COMMENT)) {
            throw text.bad("the file is cut off: it ends before its sizes");
        }
        String sizes =
                (vector ? "the length" : "the numbers of rows and columns") + (coordinate ? ", and of entries" : "");
        text.requireWords(axes() + (coordinate ? 1 : 0), sizes);
        rows = (int) text.whole(0, "number of rows", 1, InputFile.MAX_LENGTH);
        columns = vector ? 1 : (int) text.whole(1, "number of columns", 1, InputFile.MAX_LENGTH);
        if (symmetry != Symmetry.GENERAL && rows != columns) {
            throw text.bad("a symmetric or skew matrix must be square, not %d x %d".formatted(rows, columns));
        }
    }

    /** Tells whether a text file starts with the banner. */
    public static boolean recognizes(InputFile input) throws IOException {
        return findBanner(new LineTokenizer(input));
    }

    /** Moves to the banner, past any comments. */
    private static boolean findBanner(LineTokenizer text) throws IOException {
        while (text.next("") && text.words().getFirst().matches("[%#].*")) {
            List<String> words = text.words();
            if (words.size() > 1 && words.getFirst().equals("%%")) {
                words.set(0, words.removeFirst() + words.getFirst());
            }
            if (words.getFirst().matches("(?i)%+MatrixMarket")) {
                return true;
            }
        }
        return false;
    }

    private String choice(int index, String name, String... known) throws FileRefusedException {
        String word = index < text.words().size() ? text.words().get(index) : "";
        if (!List.of(known).contains(word.toLowerCase(Locale.ROOT))) {
            throw text.bad("the banner's %s is %s, but must be one of: %s"
                    .formatted(name, word.isEmpty() ? "missing" : LineTokenizer.quote(word), String.join(", ", known)));
        }
        return word.toLowerCase(Locale.ROOT);
    }

    private int axes() {
        return vector ? 1 : 2;
    }

    /** Writes a vector as an array with one column. */
    public static void writeVector(Buffer vector, OutputFile output) throws IOException {
        output.print("%%MatrixMarket matrix array real general\n" + vector.length() + " 1\n");
        NumberColumn.write(vector, output);
    }

    /** Returns a sparse matrix for a list of coordinates, and a dense one for an array. */
    public static Matrix read(InputFile input) throws IOException {
        MatrixMarket file = new MatrixMarket(input);
        return file.coordinate ? file.readSparse() : file.readDense();
    }

    private SparseMatrix readSparse() throws IOException {
        int copies = symmetry == Symmetry.GENERAL ? 1 : 2;
        long entries = text.whole(axes(), "number of entries", 0, InputFile.MAX_LENGTH / copies);
        int words = axes() + (pattern ? 0 : 1);
        text.requireRoom("%,d entries".formatted(entries), (double) entries * words);
        input.requireWithinLimit(
                "%,d rows, %,d columns and %,d entries".formatted(rows, columns, entries),
                (double) rows * BYTES_PER_ROW
                        + (double) columns * BYTES_PER_COLUMN
                        + (double) entries * copies * BYTES_PER_ENTRY);
        String expected = (vector ? "an index" : "a row, a column") + (pattern ? " and no value" : " and a value");
        SparseMatrix.Builder builder = SparseMatrix.builder(rows, columns);
        boolean above = false;
        boolean below = false;
        for (long entry = 0; entry < entries; entry++) {
            if (!text.next(COMMENT)) {
                throw text.cutOff(entry, entries);
            }
            text.requireWords(words, expected);
            int side = addEntry(builder);
            above |= side < 0;
            below |= side > 0;
        }
        if (text.next(COMMENT)) {
            throw text.tooMany(entries);
        }
        if (above && below && symmetry != Symmetry.GENERAL) {
            input.warn("both triangles have entries, and each is mirrored: if it lists them all, mark it 'general'");
        }
        return builder.build();
    }

    /** Adds the line's entry, and returns how far below the diagonal it is. */
    private int addEntry(SparseMatrix.Builder builder) throws FileRefusedException {
        int row = (int) text.whole(0, "row", 1, rows) - 1;
        int column = vector ? 0 : (int) text.whole(1, "column", 1, columns) - 1;
        double value = pattern ? 1 : text.number(axes());
        builder.add(row, column, value);
        if (symmetry != Symmetry.GENERAL && row != column) {
            builder.add(/* row= */ column, /* column= */ row, symmetry.mirror(value));
        }
        return row - column;
    }

    private DenseMatrix readDense() throws IOException {
        long entries = switch (symmetry) {
            case GENERAL -> (long) rows * columns;
            case SYMMETRIC -> rows * (rows + 1L) / 2;
            case SKEW -> rows * (rows - 1L) / 2;
        };
        text.requireRoom("%,d entries".formatted(entries), (double) entries);
        Doubles values = input.decode(
                Format.DOUBLE, (long) rows * columns, Doubles::allocate, pixels -> fill(pixels.memory(), entries));
        return new DenseMatrix(rows, columns, values);
    }

    /** The file runs down the columns. Fortran's list output puts several values on a line. */
    private void fill(MemorySegment values, long entries) throws IOException {
        int word = text.words().size();
        long found = 0;
        for (int column = 0; column < columns; column++) {
            for (int row = symmetry.firstRow(column); row < rows; row++, found++) {
                if (word == text.words().size()) {
                    word = 0;
                    if (!text.next(COMMENT)) {
                        throw text.cutOff(found, entries);
                    }
                }
                double value = text.number(word++);
                if (symmetry != Symmetry.GENERAL) {
                    values.setAtIndex(ValueLayout.JAVA_DOUBLE, (long) column * columns + row, symmetry.mirror(value));
                }
                values.setAtIndex(ValueLayout.JAVA_DOUBLE, (long) row * columns + column, value);
            }
        }
        if (word < text.words().size() || text.next(COMMENT)) {
            throw text.tooMany(entries);
        }
    }
}
