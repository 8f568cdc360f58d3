package dev.texel.conformance;

import java.util.List;
import java.util.stream.Stream;

/**
 * The outcome of a replay.
 *
 * @param examples a line for each of the first few cases that had a wrong probe
 */
public record Tally(long probes, long wrong, List<String> examples) {
    /** The outcome of replaying nothing, from which a sum starts. */
    public static final Tally NONE = new Tally(0, 0, List.of());

    private static final int MOST_EXAMPLES = 5;

    /** Returns the outcome of this replay and another. */
    public Tally plus(Tally other) {
        List<String> first = Stream.concat(examples.stream(), other.examples.stream())
                .limit(MOST_EXAMPLES)
                .toList();
        return new Tally(probes + other.probes, wrong + other.wrong, first);
    }

    @Override
    public String toString() {
        return probes + " probes, " + wrong + " wrong";
    }
}
