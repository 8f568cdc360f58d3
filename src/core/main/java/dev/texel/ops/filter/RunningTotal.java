package dev.texel.ops.filter;

import dev.texel.data.Double4;
import dev.texel.data.Int4;
import dev.texel.data.Pixel;
import dev.texel.ops.Projection;

/** What an {@link Accumulation} has made of the pixels so far. Both kinds hold the same numbers. */
public sealed interface RunningTotal {
    RunningTotal plus(Double4 pixel);

    /** Joins another total, of which these are the {@link #numbers}. */
    RunningTotal merge(Double4 other);

    /** Returns the numbers, as an image between two passes keeps them. */
    Pixel numbers();

    Double4 inDoubles();

    /** Returns the pixel of the result, once all have been added. */
    Pixel result();

    /** A total of any type. */
    record OfDoubles(Accumulation rule, Double4 numbers) implements RunningTotal {
        @Override
        public RunningTotal plus(Double4 pixel) {
            return new OfDoubles(rule, rule.add(numbers, pixel));
        }

        @Override
        public RunningTotal merge(Double4 other) {
            return new OfDoubles(rule, rule.merge(numbers, other));
        }

        @Override
        public Double4 inDoubles() {
            return numbers;
        }

        @Override
        public Pixel result() {
            return rule.result(numbers);
        }
    }

    /** A total of 8- or 16-bit integers, of so few that it cannot overflow. */
    record OfInts(Accumulation rule, Int4 numbers) implements RunningTotal {
        @Override
        public RunningTotal plus(Double4 pixel) {
            return add(rule.weight().premultiply(Precision.asInts(pixel)));
        }

        @Override
        public RunningTotal merge(Double4 other) {
            return add(Precision.asInts(other));
        }

        private RunningTotal add(Int4 term) {
            return new OfInts(
                    rule,
                    new Int4(
                            add(numbers.x(), term.x()),
                            add(numbers.y(), term.y()),
                            add(numbers.z(), term.z()),
                            add(numbers.w(), term.w())));
        }

        private int add(int total, int term) {
            return switch (rule.kind()) {
                case MAX -> Math.max(total, term);
                case MIN -> Math.min(total, term);
                case MEAN, SUM -> total + term;
            };
        }

        @Override
        public Double4 inDoubles() {
            return new Double4(numbers.x(), numbers.y(), numbers.z(), numbers.w());
        }

        @Override
        public Pixel result() {
            if (rule.integers() != Accumulation.Integers.THROUGHOUT) {
                return rule.result(inDoubles());
            }
            return rule.kind() == Projection.MEAN || rule.weight() != AlphaChannel.NONE
                    ? rule.weight().mean(LongSum.of(numbers), rule.divisor())
                    : numbers;
        }
    }
}
