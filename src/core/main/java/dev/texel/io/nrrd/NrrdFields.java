package dev.texel.io.nrrd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.LineTokenizer;
import dev.texel.io.spi.NumberParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The text of a header. Fields go by their names without blanks, since both spellings are allowed. Lines keep a
 * character for each byte, so that remarks pass to an output unchanged, whatever their encoding.
 */
final class NrrdFields {
    private static final int MAX_BYTES = 1 << 24;
    private static final Pattern WORD = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\([^()]*+\\)|\\S++");
    private static final Set<String> NAMES = Set.of(("dimension type sizes encoding endian datafile lineskip byteskip"
                    + " space spacedimension spacedirections spaceorigin spaceunits measurementframe spacings"
                    + " thicknesses axismins axismaxs centers labels units kinds content sampleunits min max oldmin"
                    + " oldmax number blocksize")
            .split(" "));

    private final InputFile input;
    private final Map<String, Field> fields = new HashMap<>();
    private final List<String> remarks = new ArrayList<>();
    private final List<String> listedFiles = new ArrayList<>();
    private long end;

    private record Field(String name, String value, int line) {}

    NrrdFields(InputFile input) throws IOException {
        this.input = input;
        InputStream stream = input.stream(0);
        int lineEnd = input.head(16).matches("(?s)[^\n]*\r[^\n].*") ? '\r' : '\n';
        String magic = line(stream, lineEnd).strip();
        if (!magic.matches(".*NRRD(000[1-6]|00\\.01)")) {
            throw input.bad(
                    1,
                    "the version is %s, but only NRRD0001 to NRRD0006 are known".formatted(LineTokenizer.quote(magic)));
        }
        for (int number = 2; end < input.size(); number++) {
            String line = line(stream, lineEnd);
            if (line.isBlank() && !has("datafile")) {
                break;
            }
            if (!line.isBlank()) {
                take(line, number);
            }
        }
    }

    private String line(InputStream stream, int lineEnd) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = stream.read(); c >= 0; c = stream.read()) {
            if (++end > MAX_BYTES) {
                throw input.bad("the header does not end within 16 MiB");
            }
            if (c == lineEnd) {
                break;
            }
            line.append((char) c);
        }
        return line.toString().replace("\r", "");
    }

    private void take(String line, int number) throws FileRefusedException {
        int colon = line.indexOf(':');
        String name = line.substring(0, Math.max(0, colon)).strip().toLowerCase(Locale.ROOT);
        String key = name.replaceAll("\\s", "").replace("centerings", "centers");
        if (listsFiles()) {
            listedFiles.add(text(line.strip()));
        } else if (NAMES.contains(key) && !line.startsWith(":=", colon)) {
            if (fields.put(key, new Field(name, line.substring(colon + 1).strip(), number)) != null) {
                throw input.bad(number, "the field '%s' is given twice".formatted(name));
            }
        } else if (line.stripLeading().startsWith("#") || line.contains(":=")) {
            remarks.add(line.stripLeading());
        } else if (!line.equals("\032")) {
            // A misspelt field could be one that moves every voxel.
            throw input.bad(
                    number,
                    "%s is no field, key or comment of NRRD"
                            .formatted(LineTokenizer.quote(text(line).replaceAll("\\p{Cntrl}", "?"))));
        }
    }

    static String text(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    /** Returns the position after the header. */
    long end() {
        return end;
    }

    /** Returns the comments and the key/value pairs, as whole lines. */
    List<String> remarks() {
        return remarks;
    }

    boolean listsFiles() {
        return value("datafile")
                .filter(value -> value.matches("LIST(\\s+\\d+)?"))
                .isPresent();
    }

    List<String> listedFiles() {
        return listedFiles;
    }

    boolean has(String key) {
        return fields.containsKey(key);
    }

    Optional<String> value(String key) {
        return Optional.ofNullable(fields.get(key)).map(Field::value);
    }

    /** Returns a required field in lower case, with single blanks. */
    String keyword(String key) throws FileRefusedException {
        String value = value(key).orElseThrow(() -> input.bad("the header has no field '%s'".formatted(key)));
        return value.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    }

    /** Returns a field's entries, without their quotes. They are all empty if there is no such field. */
    List<String> words(String key, int count) throws FileRefusedException {
        if (!has(key)) {
            return Collections.nCopies(count, "");
        }
        List<String> words = WORD.matcher(value(key).orElseThrow())
                .results()
                .map(word -> text(word.group()).replaceAll("^\"|\"$", "").replace("\\\"", "\""))
                .toList();
        if (words.size() != count) {
            throw bad(key, "has %d entries, but needs %d".formatted(words.size(), count));
        }
        return words;
    }

    /** Returns an entry's number, which is NaN if the entry is empty. */
    double number(String key, String word) throws FileRefusedException {
        try {
            return word.isEmpty() ? Double.NaN : NumberParser.parse(word.strip());
        } catch (NumberFormatException _) {
            throw bad(key, "has %s, which is not a number".formatted(LineTokenizer.quote(word)));
        }
    }

    long whole(String key, String word, long min, long max) throws FileRefusedException {
        double value = number(key, word);
        if (value != Math.rint(value) || value < min || value > max) {
            throw bad(
                    key,
                    "has %s, but needs a whole number from %,d to %,d".formatted(LineTokenizer.quote(word), min, max));
        }
        return (long) value;
    }

    /** Returns the numbers of an entry such as {@code (1,0,0)}, or none if it is {@code none}, NaN or empty. */
    double[] vector(String key, String word, int length) throws FileRefusedException {
        if (word.isEmpty() || word.equalsIgnoreCase("none")) {
            return new double[0];
        }
        String[] parts = word.replaceAll("^\\(|\\)$", "").split(",", -1);
        if (parts.length != length) {
            throw bad(
                    key,
                    "has %s, but needs %d numbers in brackets, with commas between"
                            .formatted(LineTokenizer.quote(word), length));
        }
        double[] vector = new double[length];
        boolean unknown = true;
        for (int i = 0; i < length; i++) {
            vector[i] = number(key, parts[i]);
            unknown &= Double.isNaN(vector[i]);
        }
        return unknown ? new double[0] : vector;
    }

    /** Returns a refusal that gives a field's line, and goes on from its name. */
    FileRefusedException bad(String key, String predicate) {
        Field field = fields.getOrDefault(key, new Field(key, "", 0));
        return input.bad(field.line(), "the field '%s' %s".formatted(field.name(), predicate));
    }
}
