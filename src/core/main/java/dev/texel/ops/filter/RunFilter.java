package dev.texel.ops.filter;

import dev.texel.data.Float4;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * A short convolution, for a run of neighbouring pixels at once. Each input is read once for the whole run, and stays
 * in a register. For that the code is unrolled, so each length of the list is compiled for itself.
 */
record RunFilter(List<Tap> taps, Flats flats) {
    /** An input with no weight is left out, so that its NaN or infinity is too. */
    enum Role {
        WEIGHTED,
        LEFT_OUT,
        /** The only tap of a filter that changes nothing. */
        COPIED
    }

    record Tap(float weight, Role role) {
        static Tap of(double weight) {
            return new Tap((float) weight, (float) weight == 0 ? Role.LEFT_OUT : Role.WEIGHTED);
        }
    }

    /** Returns the filter with the weights of a convolution; see {@link Flats#of} for {@code rounded}. */
    static RunFilter of(AxisWeights weights, boolean rounded) {
        if (weights.isIdentity()) {
            return new RunFilter(List.of(new Tap(1, Role.COPIED)), Flats.SUMMED);
        }
        return new RunFilter(
                Arrays.stream(weights.row().apply(0)).mapToObj(Tap::of).toList(), Flats.of(weights, rounded));
    }

    int radius() {
        return taps.size() / 2;
    }

    boolean isIdentity() {
        return taps.get(0).role() == Role.COPIED;
    }

    /** Returns a constant number of results for each channel. Result i blends the inputs from i on. */
    float[][] apply(int channels, int count, IntFunction<Float4> input) {
        float[] weights = new float[taps.size()];
        boolean[] used = new boolean[taps.size()];
        for (int tap = 0; tap < weights.length; tap++) {
            weights[tap] = taps.get(tap).weight();
            used[tap] = taps.get(tap).role() != Role.LEFT_OUT;
        }
        int inputs = count + weights.length - 1;
        float[][] terms = new float[channels][inputs];
        int[] flatSince = new int[channels];
        float[][] sums = new float[channels][count];
        unrolled(0, inputs, i -> {
            Float4 pixel = input.apply(i);
            int first = i - (weights.length - 1);
            for (int channel = 0; channel < channels; channel++) {
                float term = pixel.get(channel);
                terms[channel][i] = term;
                if (flats == Flats.DETECTED && i > 0) {
                    flatSince[channel] = term == terms[channel][i - 1] ? flatSince[channel] : i;
                }
                if (first >= 0) {
                    float sum = isIdentity() ? term : sum(weights, used, terms[channel], first);
                    sums[channel][first] = flats == Flats.DETECTED && flatSince[channel] <= first ? term : sum;
                }
            }
        });
        return sums;
    }

    private static float sum(float[] weights, boolean[] used, float[] terms, int first) {
        float sum = -0f;
        for (int tap = 0; tap < weights.length; tap++) {
            if (used[tap]) {
                sum = Math.fma(weights[tap], terms[first + tap], sum);
            }
        }
        return sum;
    }

    /** The compiler would leave a loop of this much code rolled, but it inlines every call. */
    private static void unrolled(int first, int end, IntConsumer step) {
        if (end - first == 1) {
            step.accept(first);
        } else {
            unrolled(first, (first + end) / 2, step);
            unrolled((first + end) / 2, end, step);
        }
    }
}
