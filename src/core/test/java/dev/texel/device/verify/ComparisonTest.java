package dev.texel.device.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Format;
import dev.texel.device.verify.Comparison.Verdict;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Named EXACT = new Named("a", OptionalDouble.empty());

    private record Named(String name, OptionalDouble bound) implements Comparison.Subject {
        @Override
        public String explain(Comparison.Differences differences) {
            Comparison.Mismatch shown = Objects.requireNonNullElse(differences.firstBeyondBound(), differences.first());
            return shown.describe(name + shown.element());
        }
    }

    private static RawNumbers floats(float... values) {
        return new RawNumbers(Format.FLOAT, MemorySegment.ofArray(values));
    }

    private static Comparison offByOneAndTwo(String name, double bound) {
        return Comparison.of(floats(0, 1, 2), floats(0, 0, 0), new Named(name, OptionalDouble.of(bound)));
    }

    @Test
    void anyNanEqualsAnyOtherButZerosHaveSigns() {
        assertThat(Comparison.of(floats(Float.intBitsToFloat(0x7fc0_0001)), floats(Float.NaN), EXACT))
                .isEqualTo(new Comparison(Verdict.IDENTICAL, 1, 0, 0, ""));
        assertThat(Comparison.of(floats(-0f), floats(0), EXACT))
                .isEqualTo(new Comparison(Verdict.DIFFERENT, 1, 1, 0, "a0 is -0.0, not 0.0"));
    }

    @Test
    void aBoundAllowsDifferencesUpToItself() {
        assertThat(offByOneAndTwo("a", 2).summary()).isEqualTo("2 of 3 numbers differ, by at most 2.0");
        assertThat(offByOneAndTwo("a", 1).summary())
                .isEqualTo("2 of 3 numbers differ, by at most 2.0; a2 is 2.0, not 0.0");
    }

    @Test
    void aBoundOfZeroAsksForTheSameBits() {
        assertThat(Comparison.of(floats(-0f), floats(0), new Named("a", OptionalDouble.of(0)))
                        .verdict())
                .isEqualTo(Verdict.DIFFERENT);
    }

    @Test
    void aSumExplainsTheFirstOfItsWorstParts() {
        Comparison tolerated = Comparison.EMPTY.and(offByOneAndTwo("a", 2));
        assertThat(tolerated.report("gpu", true))
                .isEqualTo("within the bound: 2 of 3 sampled elements on gpu differ from the reference. "
                        + "a1 is 1.0, not 0.0");
        assertThat(tolerated
                        .and(offByOneAndTwo("b", 1))
                        .and(offByOneAndTwo("c", 0))
                        .report("gpu", false))
                .isEqualTo("verification failed: 6 of 9 elements on gpu differ from the reference. b2 is 2.0, not 0.0");
    }
}
