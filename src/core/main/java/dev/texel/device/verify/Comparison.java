package dev.texel.device.verify;

import java.util.OptionalDouble;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How a device's results compare with the expected ones. Every kind of verification decides, counts and reports
 * through this.
 *
 * @param largest the largest difference between two stored numbers
 * @param explanation of the first difference that earns the verdict; empty if there is none
 */
public record Comparison(Verdict verdict, long compared, long differing, double largest, String explanation) {
    /** The comparison of no elements, to which others are added with {@link #and}. */
    public static final Comparison EMPTY = identical(0);

    /** The outcomes, from best to worst. */
    public enum Verdict {
        IDENTICAL,
        WITHIN_BOUND,
        DIFFERENT
    }

    /**
     * What only the caller knows of the data. It is asked only if an element differs, since a bound is slow to find.
     */
    public interface Subject {
        /** Returns how far a number may be off, or nothing if every bit must agree. */
        OptionalDouble bound();

        /** Tells the user where the results differ, and why they might. */
        String explain(Differences differences);
    }

    /**
     * What a {@link Subject} explains.
     *
     * @param firstBeyondBound the first element that the bound does not allow; null if it allows all
     */
    public record Differences(
            Mismatch first, @Nullable Mismatch firstBeyondBound, double largest, OptionalDouble bound) {}

    /** An element that differs, with both of its values. */
    public record Mismatch(long element, String actual, String expected) {
        /** Returns a sentence without its full stop, given what the user calls the element. */
        public String describe(String name) {
            return "%s is %s, not %s".formatted(name, actual, expected);
        }
    }

    /** Compares every element. */
    public static Comparison of(RawNumbers actual, RawNumbers expected, Subject subject) {
        return actual.bytes().mismatch(expected.bytes()) < 0
                ? identical(expected.count())
                : at(LongStream.range(0, expected.count()), actual, expected, subject);
    }

    /** Compares some elements, which come in rising order. */
    static Comparison at(LongStream elements, RawNumbers actual, RawNumbers expected, Subject subject) {
        long compared = 0;
        long differing = 0;
        double largest = 0;
        OptionalDouble bound = OptionalDouble.empty();
        Mismatch first = null;
        Mismatch firstBeyondBound = null;
        for (PrimitiveIterator.OfLong each = elements.iterator(); each.hasNext(); compared++) {
            long element = each.nextLong();
            double distance = actual.distance(expected, element);
            if (distance == RawNumbers.SAME) {
                continue;
            }
            differing++;
            largest = Math.max(largest, distance);
            if (first == null) {
                first = new Mismatch(element, actual.show(element), expected.show(element));
                bound = subject.bound();
            }
            // A bound of 0 asks for the same bits, which zeros of different signs lack.
            if (firstBeyondBound == null && !(bound.orElse(0) > 0 && distance <= bound.getAsDouble())) {
                firstBeyondBound = new Mismatch(element, actual.show(element), expected.show(element));
            }
        }
        if (first == null) {
            return identical(compared);
        }
        return new Comparison(
                firstBeyondBound == null ? Verdict.WITHIN_BOUND : Verdict.DIFFERENT,
                compared,
                differing,
                largest,
                subject.explain(new Differences(first, firstBeyondBound, largest, bound)));
    }

    private static Comparison identical(long compared) {
        return new Comparison(Verdict.IDENTICAL, compared, 0, 0, "");
    }

    /** Returns the same counts as a failure, for a fault such as a race, which equal results do not excuse. */
    Comparison failed(String fault) {
        return new Comparison(Verdict.DIFFERENT, compared, differing, largest, fault);
    }

    /** Adds the counts of a later comparison. The worse verdict stands, and of equal ones the earlier explanation. */
    public Comparison and(Comparison later) {
        Comparison worse = later.verdict.compareTo(verdict) > 0 ? later : this;
        return new Comparison(
                worse.verdict,
                compared + later.compared,
                differing + later.differing,
                Math.max(largest, later.largest),
                worse.explanation);
    }

    /** Words the outcome for a whole graph on a device, of whose elements perhaps only a sample was compared. */
    String report(String device, boolean sampled) {
        String elements = "%,d %selements on %s".formatted(compared, sampled ? "sampled " : "", device);
        String differences = "%,d of %s differ from the reference. %s".formatted(differing, elements, explanation);
        return switch (verdict) {
            case IDENTICAL -> "identical bits: " + elements + " match the reference";
            case WITHIN_BOUND -> "within the bound: " + differences;
            case DIFFERENT -> "verification failed: " + differences;
        };
    }

    /** Words the outcome for one task's line in a report, where the verdict is shown beside it. */
    public String summary() {
        String differences = "%,d of %,d numbers differ, by at most %s".formatted(differing, compared, (float) largest);
        return switch (verdict) {
            case IDENTICAL -> "%,d numbers".formatted(compared);
            case WITHIN_BOUND -> differences;
            case DIFFERENT -> differences + "; " + explanation;
        };
    }
}
