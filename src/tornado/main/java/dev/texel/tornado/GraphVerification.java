package dev.texel.tornado;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * How each task of a graph compares with its own Java. Any NaN equals any NaN. {@link #toString()} is a report, with a
 * line for each task.
 *
 * {@snippet :
 * ImageFloat in = new ImageFloat(64, 32);
 * ImageFloat out = new ImageFloat(32, 64);
 * new TextureTaskGraph("s0")
 *         .operation("transpose", data -> Warp.transpose(data.of(in)).into(data.of(out)))
 *         .verify()
 *         .requireExact();
 * }
 */
public final class GraphVerification {
    private final List<Result> results;

    /** What the comparison of one task found. */
    public enum Outcome {
        /** Every bit agreed. */
        IDENTICAL,
        /** A task of TornadoVM's own differed by no more than the tolerance. */
        WITHIN_TOLERANCE,
        /** A texture task differed by no more than a filter that is not NVIDIA's can, if it stores what it samples. */
        WITHIN_FILTER_BOUND,
        /** The task wrote nothing, or the JVM cannot repeat it. Its account says which. */
        UNCHECKED,
        /** It differed by more than is allowed, or two of its indices or work-groups raced. */
        DIFFERENT
    }

    /**
     * The comparison of one task.
     *
     * @param task its id
     * @param outcome the verdict
     * @param account the details, for people
     */
    public record Result(String task, Outcome outcome, String account) {}

    GraphVerification(List<Result> results) {
        this.results = List.copyOf(results);
    }

    /** Returns a result for each task, in order. */
    public List<Result> results() {
        return results;
    }

    /** Tells whether every texture task agreed bit for bit, and no other task was found beyond the tolerance. */
    public boolean isExact() {
        return isWithinBound() && lacks(Outcome.WITHIN_FILTER_BOUND);
    }

    /** Tells whether some task was compared, and none is {@link Outcome#DIFFERENT}. */
    public boolean isWithinBound() {
        return lacks(Outcome.DIFFERENT) && comparedAny();
    }

    /** Throws an {@link AssertionError} with the report, unless {@link #isExact()}. */
    public void requireExact() {
        require(isExact());
    }

    /** Throws an {@link AssertionError} with the report, unless {@link #isWithinBound()}. */
    public void requireWithinBound() {
        require(isWithinBound());
    }

    private boolean comparedAny() {
        return results.stream().anyMatch(result -> result.outcome() != Outcome.UNCHECKED);
    }

    private boolean lacks(Outcome outcome) {
        return results.stream().noneMatch(result -> result.outcome() == outcome);
    }

    private void require(boolean condition) {
        if (!condition) {
            throw new AssertionError(comparedAny() ? toString() : "nothing was compared\n" + this);
        }
    }

    @Override
    public String toString() {
        return results.stream()
                .map(result -> "%s: %s (%s)"
                        .formatted(
                                result.task(),
                                result.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                                result.account()))
                .collect(Collectors.joining("\n"));
    }
}
