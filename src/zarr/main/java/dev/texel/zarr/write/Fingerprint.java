package dev.texel.zarr.write;

import dev.texel.io.StoreFormat;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.ome.MeaningNote;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Digests of all that a store's pixels follow from. Only a store with the same ones may be resumed.
 *
 * @param form of the header and the encoding
 * @param operation the job's description, kept as text so that a refusal can say what has changed
 * @param inputs of the places, sizes and times of change of the job's files
 * @param filter the name of the device whose own filter computes the pixels; empty for the model's bits
 */
record Fingerprint(String form, String operation, String inputs, String filter) {
    private static final int DIGEST_BYTES = 16;

    static Fingerprint of(Layout layout, Optional<StoreFormat.Job> job, String filter, InputStamps stamps) {
        return new Fingerprint(
                formOf(layout),
                job.map(StoreFormat.Job::description).orElse(""),
                job.map(it -> stamps.digest(it.inputs())).orElse(""),
                filter);
    }

    static String formOf(Layout layout) {
        return digest(Json.text(List.of(
                layout.header().toString(),
                IntStream.range(0, layout.levels().size())
                        .mapToObj(level -> ArrayMetadata.of(layout, level))
                        .toList(),
                new OmeMetadata(layout).image(0, _ -> ""),
                MeaningNote.of(layout.header()))));
    }

    static Fingerprint of(Json json) {
        return new Fingerprint(
                json.get("form").stringOr(""),
                json.get("operation").stringOr(""),
                json.get("inputs").stringOr(""),
                json.get("filter").stringOr(""));
    }

    /** Returns all that another process needs to take up a store, beside the source. */
    Map<String, @Nullable Object> planOf(Layout layout) {
        return Json.object(
                "form",
                form,
                "operation",
                operation,
                "inputs",
                inputs,
                "filter",
                filter,
                "encoding",
                layout.encoding().toJson());
    }

    boolean isResumable() {
        return !inputs.isEmpty();
    }

    /**
     * Throws unless a store with this fingerprint was begun by the same job.
     *
     * @param encoding names the choices for the store that differ. They count only if they change its form
     */
    void requireSame(Fingerprint now, List<String> encoding) throws IOException {
        String options = "the options have changed since it was begun";
        if (!isResumable()) {
            throw notResumable("it does not say what it was computed from", "");
        } else if (!operation.equals(now.operation)) {
            throw notResumable("%s (then: %s; now: %s)".formatted(options, linesNotIn(now), now.linesNotIn(this)), "");
        } else if (!inputs.equals(now.inputs)) {
            throw notResumable("the input has changed since it was begun", "");
        } else if (!form.equals(now.form)) {
            throw notResumable(
                    "%s (%s)"
                            .formatted(
                                    options, encoding.isEmpty() ? "the result's header" : String.join(", ", encoding)),
                    "");
        } else if (!filter.equals(now.filter)) {
            throw notResumable(
                    "it was begun with %s, whose bits may differ from those of %s"
                            .formatted(describe(filter), describe(now.filter)),
                    filter.isEmpty() ? "add --exact, or " : "resume on that device without --exact, or ");
        }
    }

    private String linesNotIn(Fingerprint other) {
        List<String> theirs = other.operation.lines().toList();
        List<String> own =
                operation.lines().filter(line -> !theirs.contains(line)).toList();
        return own.isEmpty() ? "not given" : String.join(" ", own);
    }

    private static IOException notResumable(String reason, String otherCure) {
        return new IOException(
                "the store cannot be resumed, as %s: %sgive --overwrite instead of --resume to start again"
                        .formatted(reason, otherCure));
    }

    /** Throws unless pixels from a filter may join the store's. */
    void requireFilter(String other) {
        if (!filter.equals(other)) {
            throw new IllegalArgumentException(
                    "the store is computed with %s, not with %s: open every device with Filtering.REPRODUCIBLE"
                            .formatted(describe(filter), describe(other)));
        }
    }

    private static String describe(String filter) {
        return filter.isEmpty() ? "the model's filter" : "the own filter of " + filter;
    }

    static String digest(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
