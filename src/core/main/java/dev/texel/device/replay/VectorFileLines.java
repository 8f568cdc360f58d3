package dev.texel.device.replay;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the lines of a vector file as words, and skips its comments. Every error names the file and the line. */
final class VectorFileLines {
    private static final int LONGEST_LINE = 1 << 26;
    private static final int LONGEST_QUOTE = 40;

    private final String file;
    private final InputStream in;
    private int number;

    VectorFileLines(String file, InputStream in) {
        this.file = file;
        this.in = in;
    }

    /** Returns the number of the line that was read last. */
    int number() {
        return number;
    }

    /** Returns the next line's words, or null at the end of the file. */
    @Nullable
    List<String> nextOrEnd() throws IOException {
        for (String line = line(); line != null; line = line()) {
            if (!line.isBlank() && !line.startsWith("#")) {
                return Arrays.asList(line.strip().split(" ", -1));
            }
        }
        return null;
    }

    List<String> next(String expected) throws IOException {
        List<String> words = nextOrEnd();
        if (words == null) {
            throw error("the file ends where " + expected + " should be");
        }
        return words;
    }

    /** Returns the values of the next line, which must start with this key and have this many. */
    List<String> values(String key, int count) throws IOException {
        List<String> words = next("\"" + key + "\"");
        if (!words.getFirst().equals(key) || words.size() != count + 1) {
            throw unexpected(
                    "\"%s\" and %d value%s".formatted(key, count, count == 1 ? "" : "s"), String.join(" ", words));
        }
        return words.subList(1, words.size());
    }

    String value(String key) throws IOException {
        return values(key, 1).getFirst();
    }

    boolean flag(String key) throws IOException {
        return choice(value(key), List.of("0", "1")) == 1;
    }

    /** Returns the place of a word among those allowed. */
    int choice(String word, List<String> allowed) throws IOException {
        int index = allowed.indexOf(word);
        if (index < 0) {
            throw unexpected("one of " + String.join(" ", allowed), word);
        }
        return index;
    }

    int decimal(String word, int least, int most) throws IOException {
        try {
            int value = Integer.parseInt(word);
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException _) {
            // Reported below, like a number that is out of range.
        }
        throw unexpected("a number from %d to %d".formatted(least, most), word);
    }

    int hex(String word) throws IOException {
        try {
            return Integer.parseUnsignedInt(word, 16);
        } catch (NumberFormatException _) {
            throw unexpected("up to 8 hex digits", word);
        }
    }

    float hexFloat(String word) throws IOException {
        return Float.intBitsToFloat(hex(word));
    }

    IOException unexpected(String expected, String found) {
        String quote = found.length() > LONGEST_QUOTE ? found.substring(0, LONGEST_QUOTE) + "..." : found;
        return error("expected %s, but found \"%s\"".formatted(expected, quote.replaceAll("[^ -~]", "?")));
    }

    IOException error(String problem) {
        return new IOException("%s:%d: %s".formatted(file, number, problem));
    }

    private @Nullable String line() throws IOException {
        number++;
        StringBuilder line = new StringBuilder();
        for (int next = read(); next != '\n'; next = read()) {
            if (next < 0) {
                return line.isEmpty() ? null : line.toString();
            }
            if (line.append((char) next).length() > LONGEST_LINE) {
                throw error("the line is longer than %,d characters".formatted(LONGEST_LINE));
            }
        }
        return line.toString();
    }

    private int read() throws IOException {
        try {
            return in.read();
        } catch (IOException cause) {
            throw new IOException(
                    error("the file is cut off or corrupt: " + cause.getMessage())
                            .getMessage(),
                    cause);
        }
    }
}
