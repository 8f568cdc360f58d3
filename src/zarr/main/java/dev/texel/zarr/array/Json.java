package dev.texel.zarr.array;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.jr.ob.JSON;

/**
 * A value in a file of metadata, which may be absent. Asking for what it is not throws an {@link UncheckedIOException}
 * that says where it is.
 *
 * @param name of its key, or of the nearest one above
 */
public record Json(String file, String name, @Nullable Object value) {
    /** Python writes NaN without quotes. */
    private static final JSON CODEC = JSON.builder(JsonFactory.builder()
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .build())
            .enable(JSON.Feature.PRETTY_PRINT_OUTPUT, JSON.Feature.WRITE_NULL_PROPERTIES)
            .build();

    /** Returns a file's maps, lists and so on. */
    public static Json of(String file, @Nullable Object contents) {
        return new Json(file, "its contents", contents);
    }

    public static Json parse(String file, byte[] text) throws IOException {
        try {
            return of(file, CODEC.anyFrom(text));
        } catch (JacksonException e) {
            throw new IOException("%s is not JSON: %s".formatted(file, e.getOriginalMessage()), e);
        }
    }

    /** Returns the same text on every system. */
    public static String text(Object contents) {
        return CODEC.asString(contents).replace("\r\n", "\n");
    }

    /** Returns a map that keeps the order of keys, each of which is followed by its value. */
    public static Map<String, @Nullable Object> object(@Nullable Object... pairs) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            map.put(String.valueOf(pairs[i]), pairs[i + 1]);
        }
        return map;
    }

    public boolean isPresent() {
        return value != null;
    }

    public boolean is(Object other) {
        return other.equals(value);
    }

    public Json get(String key) {
        return new Json(file, key, value instanceof Map<?, ?> map ? map.get(key) : null);
    }

    public Json or(Json other) {
        return isPresent() ? this : other;
    }

    public List<String> keys() {
        return value instanceof Map<?, ?> map
                ? map.keySet().stream().map(String::valueOf).toList()
                : List.of();
    }

    /** Returns a list's items, of which an absent list has none. */
    public List<Json> items() {
        if (value instanceof List<?> list) {
            return list.stream().map(item -> new Json(file, name, item)).toList();
        } else if (value == null) {
            return List.of();
        }
        throw mustBe("a list");
    }

    public String string() {
        if (value instanceof String string) {
            return string;
        }
        throw mustBe("a string");
    }

    /** Returns a string that only describes, so that anything else may pass for none. */
    public String stringOr(String absent) {
        return value instanceof String string ? string : absent;
    }

    public double number() {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        throw mustBe("a number");
    }

    public int integer(int least, int most) {
        double number = number();
        if (!(number >= least && number <= most) || number != Math.rint(number)) {
            throw mustBe("a whole number from %d to %,d".formatted(least, most));
        }
        return (int) number;
    }

    public UncheckedIOException mustBe(String what) {
        String shown = String.valueOf(value);
        String found = value == null ? "missing" : shown.length() > 60 ? shown.substring(0, 60) + "..." : shown;
        return bad("%s must be %s, but is %s".formatted(name, what, found));
    }

    public UncheckedIOException bad(String reason) {
        return new UncheckedIOException(new IOException("in %s, %s".formatted(file, reason)));
    }
}
