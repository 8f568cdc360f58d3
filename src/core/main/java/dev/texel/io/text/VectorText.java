package dev.texel.io.text;

import dev.texel.data.Doubles;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.LineTokenizer;
import dev.texel.io.spi.NumberParser;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Vectors as plain text: a column, a row, or a row that wraps, as scripts print them and spreadsheets save them. */
public final class VectorText {
    private static final String COMMENT = "#%";
    private static final Pattern QUOTES_AND_BRACKETS = Pattern.compile("[\"'\\[\\]]");
    private static final Pattern SEPARATOR = Pattern.compile(" ?[,;] ?| ");
    private static final Pattern OUTER_SEPARATORS = Pattern.compile("^[ ,;]++|(?<![ ,;])[ ,;]++$");

    /** A comma that could be a decimal point, or could group thousands. */
    private static final Pattern INNER_COMMA =
            Pattern.compile("(?<![\\d.Ee])(?<![Ee][+-])\\d++,(?:\\d++(?!\\.)|\\d{3}\\.)");

    private final InputFile input;
    private final LineTokenizer text;
    private final DoubleStream.Builder values = DoubleStream.builder();
    private long count;
    private long lines;
    private long commaLine;
    private int firstWidth;
    private boolean sameWidths = true;

    private VectorText(InputFile input) throws IOException {
        this.input = input;
        this.text = new LineTokenizer(input);
    }

    public static Doubles read(InputFile input) throws IOException {
        return new VectorText(input).readAll();
    }

    private Doubles readAll() throws IOException {
        for (boolean first = true; text.next(COMMENT); first = false) {
            List<String> cells = cells();
            if (first && !cells.isEmpty() && cells.stream().allMatch(VectorText::isLabel)) {
                text.warn(LineTokenizer.quote(String.join(" ", cells)) + " is taken for a heading");
            } else if (!cells.isEmpty()) {
                add(cells);
            }
        }
        if (count == 0) {
            throw input.bad("the file has no numbers");
        }
        if (lines > 1 && firstWidth > 1 && sameWidths) {
            input.warn("this table of %,d rows and %,d columns is read as one vector, row after row"
                    .formatted(lines, firstWidth));
        }
        return Doubles.of(values.build().toArray());
    }

    /** A number is no label even with an undecodable byte before it, which may be a minus sign or a blank. */
    private static boolean isLabel(String cell) {
        return !cell.isEmpty()
                && !Character.isDigit(cell.charAt(0))
                && !NumberParser.isNumber(cell.replace(LineTokenizer.UNDECODABLE, ""))
                && !cell.matches("[+.-].+");
    }

    private List<String> cells() throws FileRefusedException {
        List<String> words = text.words();
        if (words.size() == 1 && NumberParser.isNumber(words.getFirst())) {
            return words;
        }
        String line = QUOTES_AND_BRACKETS.matcher(String.join(" ", words)).replaceAll("");
        line = OUTER_SEPARATORS.matcher(line).replaceAll("");
        if (INNER_COMMA.matcher(line).find()) {
            commaLine = text.line();
            if (line.contains(";") || line.matches(".*[^,] .*")) {
                throw ambiguousComma();
            }
        }
        return line.isEmpty() ? List.of() : List.of(SEPARATOR.split(line, -1));
    }

    private void add(List<String> cells) throws FileRefusedException {
        if (++lines > 1 && commaLine > 0) {
            throw ambiguousComma();
        }
        firstWidth = lines == 1 ? cells.size() : firstWidth;
        sameWidths &= cells.size() == firstWidth;
        count += cells.size();
        input.requireWithinLimit("the vector", 3.0 * Double.BYTES * count);
        for (String cell : cells) {
            if (cell.isEmpty()) {
                throw text.bad("a value is missing between two separators");
            }
            values.add(text.number(cell));
        }
    }

    private FileRefusedException ambiguousComma() {
        if (commaLine == text.line() && lines > 1 && firstWidth > 1 && sameWidths) {
            return input.bad("the table has %d columns, but a vector is one: keep only that".formatted(firstWidth));
        }
        return input.bad(
                commaLine,
                "a comma here could be inside a number or between two columns: write decimal points, and one column");
    }
}
