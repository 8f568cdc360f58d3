package dev.texel.ops.filter;

import dev.texel.data.Float4;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * A short convolution, for a run of neighbouring pixels at once. Each input is read once for the whole run, and all
 * sums stay in registers. For that the code is unrolled, so each length of the list is compiled for itself.
 */
record RunFilter(List<Tap> taps, Flats flats) {
    /** Rounded weights do not add up to exactly 1, but the mean of a flat region must be its value. */
    enum Flats {
        DETECTED,
        SUMMED
    }

    /** Adds one weighted input to a sum. */
    sealed interface Tap {
        Float4 add(Float4 sum, Float4 term);
    }

    private record Weight(float weight) implements Tap {
        @Override
        public Float4 add(Float4 sum, Float4 term) {
            return new Float4(
                    Math.fma(weight, term.x(), sum.x()),
                    Math.fma(weight, term.y(), sum.y()),
                    Math.fma(weight, term.z(), sum.z()),
                    Math.fma(weight, term.w(), sum.w()));
        }
    }

    /** The only tap of a filter that changes nothing. */
    private record Whole() implements Tap {
        @Override
        public Float4 add(Float4 sum, Float4 term) {
            return term;
        }
    }

    /** An input with no weight is left out, so that its NaN or infinity is too. */
    private record Gap() implements Tap {
        @Override
        public Float4 add(Float4 sum, Float4 term) {
            return sum;
        }
    }

    /**
     * Returns the filter with the weights of a convolution.
     *
     * @param rounded whether the sums end as integers, whose rounding hides the error of weights that do not cancel
     */
    static RunFilter of(AxisWeights weights, boolean rounded) {
        if (weights.isIdentity()) {
            return new RunFilter(List.of(new Whole()), Flats.SUMMED);
        }
        double[] row = weights.row().apply(0);
        boolean exact = rounded && Arrays.stream(row).allMatch(weight -> weight >= 0);
        return new RunFilter(
                Arrays.stream(row)
                        .<Tap>mapToObj(weight -> (float) weight == 0 ? new Gap() : new Weight((float) weight))
                        .toList(),
                weights.averages() && !exact ? Flats.DETECTED : Flats.SUMMED);
    }

    int radius() {
        return taps.size() / 2;
    }

    boolean isIdentity() {
        return taps.get(0) instanceof Whole;
    }

    /** Returns a constant number of results. Result i blends the inputs from i on. */
    Float4[] apply(int count, IntFunction<Float4> input) {
        Float4[] terms = new Float4[count + taps.size() - 1];
        int[] flatSince = new int[terms.length];
        Float4[] sums = new Float4[count];
        unrolled(0, terms.length, i -> {
            Float4 term = input.apply(i);
            terms[i] = term;
            flatSince[i] = i > 0 && areEqual(term, terms[i - 1]) ? flatSince[i - 1] : i;
            int oldest = i - (taps.size() - 1);
            for (int j = Math.max(oldest, 0); j <= Math.min(i, count - 1); j++) {
                sums[j] = taps.get(i - j).add(j == i ? Float4.all(-0f) : sums[j], term);
            }
            if (oldest >= 0 && flats == Flats.DETECTED) {
                sums[oldest] = flatSince[i] <= oldest ? term : sums[oldest];
            }
        });
        return sums;
    }

    private static boolean areEqual(Float4 a, Float4 b) {
        boolean equal = a.x() == b.x();
        equal &= a.y() == b.y();
        equal &= a.z() == b.z();
        equal &= a.w() == b.w();
        return equal;
    }

    /** The compiler would leave a loop of this much code rolled, but it inlines every call. */
    static void unrolled(int first, int end, IntConsumer step) {
        if (end - first == 1) {
            step.accept(first);
        } else {
            unrolled(first, (first + end) / 2, step);
            unrolled((first + end) / 2, end, step);
        }
    }
}
