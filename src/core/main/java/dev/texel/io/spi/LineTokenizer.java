package dev.texel.io.spi;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.input.XmlStreamReader;

/**
 * A text file as lines of words, whatever its line ends and blanks. It is UTF-8 unless a byte-order mark says
 * otherwise. Errors give the current line.
 */
public final class LineTokenizer {
    /** What a byte that is not valid in the encoding is read as. It does no harm in a comment or a title. */
    public static final String UNDECODABLE = "\ufffd";

    private static final int END = -1;
    private static final int MAX_WORD = 4096;
    private static final int MAX_QUOTED = 40;
    private static final Pattern OPEN_EXPONENT = Pattern.compile("[+-]?\\d*\\.\\d*[EeDd]");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?\\d+,\\d+([Ee][+-]?\\d+)?");

    private final InputFile input;
    private final Reader reader;
    private final char[] buffer = new char[1 << 14];
    private final StringBuilder word = new StringBuilder();
    private final List<String> words = new ArrayList<>();
    private int position;
    private int buffered;
    private long nextLine = 1;
    private long line;

    public LineTokenizer(InputFile input) throws IOException {
        this.input = input;
        if (input.startsWith("\037\213", "PK\3\4")) {
            throw input.bad("the file is compressed: unpack it first");
        }
        // Despite its name it reads any text, and unlike the JDK's readers it takes the encoding from the mark.
        this.reader = XmlStreamReader.builder().setInputStream(input.stream(0)).get();
    }

    /** Moves to the next line that has a word before any of these comment signs, and tells whether there was one. */
    public boolean next(String commentSigns) throws IOException {
        words.clear();
        while (words.isEmpty() && peek() != END) {
            line = nextLine++;
            readLine(commentSigns);
        }
        return !words.isEmpty();
    }

    private void readLine(String commentSigns) throws IOException {
        boolean comment = false;
        int c;
        for (c = take(); c != '\n' && c != '\r' && c != END; c = take()) {
            comment = comment || (commentSigns.indexOf(c) >= 0 && !(c == '#' && isInsideSpecialValue()));
            if (comment || isBlank(c)) {
                endWord();
            } else if (c < ' ') {
                throw bad("this is not text: it has the byte " + c
                        + ". If the file is UTF-16 with no byte-order mark, save it as UTF-8");
            } else if (word.length() == MAX_WORD) {
                throw bad("a word is over 4,096 characters long");
            } else {
                word.append((char) c);
            }
        }
        endWord();
        if (c == '\r' && peek() == '\n') {
            position++;
        }
    }

    /** Tells whether a hash continues a number such as {@code 1.#INF}, rather than starting a comment. */
    private boolean isInsideSpecialValue() {
        return word.toString().endsWith("1.");
    }

    /** Counts byte-order marks, no-break spaces and the end-of-file sign of DOS as blanks. */
    private static boolean isBlank(int c) {
        if (c > ' ' && c < 0x7f) {
            return false;
        }
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xfeff || c == 0x200b || c == 0x1a;
    }

    private void endWord() {
        if (word.isEmpty()) {
            return;
        }
        // Old Fortran prints a blank for an exponent's plus: 0.25E 01.
        boolean joins = Character.isDigit(word.charAt(0)) && !words.isEmpty() && endsInOpenExponent(words.getLast());
        words.add(joins ? words.removeLast() + word : word.toString());
        word.setLength(0);
    }

    private static boolean endsInOpenExponent(String word) {
        return word.charAt(word.length() - 1) > '9'
                && OPEN_EXPONENT.matcher(word).matches();
    }

    private int take() throws IOException {
        int c = peek();
        position += c == END ? 0 : 1;
        return c;
    }

    private int peek() throws IOException {
        if (position == buffered) {
            position = 0;
            buffered = Math.max(0, reader.read(buffer));
        }
        return buffered == 0 ? END : buffer[position];
    }

    public long line() {
        return line;
    }

    /** Returns the current line's words, which the next line replaces. */
    public List<String> words() {
        return words;
    }

    /** Throws unless the line has this many words, which are described as {@code expected}. */
    public void requireWords(int count, String expected) throws FileRefusedException {
        if (words.size() != count) {
            String found = String.join(" ", words);
            throw bad("expected %s, but found %s%s".formatted(expected, quote(found), encodingFix(found)));
        }
    }

    public double number(int index) throws FileRefusedException {
        return number(words.get(index));
    }

    public double number(String text) throws FileRefusedException {
        try {
            return NumberParser.parse(text);
        } catch (NumberFormatException _) {
            String fix = DECIMAL_COMMA.matcher(text).matches() ? ": write a decimal point, and no other separator" : "";
            throw bad(quote(text) + " is not a number" + fix + encodingFix(text));
        }
    }

    /** Returns a word that must be a whole number in this range. */
    public long whole(int index, String name, long min, long max) throws FileRefusedException {
        double value = number(index);
        if (value != Math.rint(value) || value < min || value > max) {
            throw bad("the %s is %s, but must be a whole number from %,d to %,d"
                    .formatted(name, quote(words.get(index)), min, max));
        }
        return (long) value;
    }

    /** Throws unless the file is long enough for this many numbers, each with a blank after it but the last. */
    public void requireRoom(String claim, double numbers) throws FileRefusedException {
        if (2 * numbers - 1 > input.size()) {
            throw bad("the file is cut off, or its header is wrong: %,d bytes cannot hold %s"
                    .formatted(input.size(), claim));
        }
    }

    public FileRefusedException cutOff(long found, long expected) {
        return bad("the file is cut off: it ends after %,d of its %,d entries".formatted(found, expected));
    }

    public FileRefusedException tooMany(long expected) {
        return bad("there are more entries than the %,d that the header gives".formatted(expected));
    }

    /** Returns a refusal that gives the current line. */
    public FileRefusedException bad(String reason) {
        return input.bad(line, reason);
    }

    private static String encodingFix(String text) {
        return text.contains(UNDECODABLE) ? " (a byte here is not UTF-8: save the file as UTF-8)" : "";
    }

    public void warn(String warning) {
        input.warn("line " + line + ": " + warning);
    }

    public static String quote(String text) {
        return "'" + (text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text) + "'";
    }
}
