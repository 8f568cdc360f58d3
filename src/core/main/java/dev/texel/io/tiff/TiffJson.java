package dev.texel.io.tiff;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.jr.ob.JSON;

/** JSON in a tag, which has room for ASCII alone. Python's has NaN too. */
final class TiffJson {
    private static final JSON CODEC = JSON.builder(JsonFactory.builder()
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .build())
            .build();

    private TiffJson() {}

    /** Returns the members of an object: none, if the text is anything else, as that of a tag may be. */
    static Map<String, Object> read(String text) {
        try {
            return CODEC.mapFrom(text);
        } catch (JacksonException _) {
            return Map.of();
        }
    }

    static String write(Map<String, ?> members) {
        return CODEC.asString(members);
    }

    /** Returns the elements of an array: none, unless it is one and they are all of this class. */
    static <T> List<T> list(@Nullable Object value, Class<T> kind) {
        return value instanceof List<?> list && list.stream().allMatch(kind::isInstance)
                ? list.stream().map(kind::cast).toList()
                : List.of();
    }
}
