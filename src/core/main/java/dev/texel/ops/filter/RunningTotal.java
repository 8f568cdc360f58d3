package dev.texel.ops.filter;

import static java.lang.Double.longBitsToDouble;

import dev.texel.data.Bits4;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Int4;
import dev.texel.data.Pixel;
import dev.texel.ops.Projection;

/** What an {@link Accumulation} has made of the pixels so far. All kinds hold the same numbers. */
public sealed interface RunningTotal {
    RunningTotal plus(Double4 pixel);

    /** Joins another total, of which these are the {@link #numbers}. */
    RunningTotal merge(Bits4 other);

    /** Returns the numbers, as an image between two passes keeps them. */
    Pixel numbers();

    Double4 inDoubles();

    /** Returns the pixel of the result, once all have been added. */
    Pixel result();

    /** A total of any type. */
    record OfDoubles(Accumulation rule, Double4 numbers) implements RunningTotal {
        static Double4 decode(Bits4 bits) {
            return new Double4(
                    longBitsToDouble(bits.x()),
                    longBitsToDouble(bits.y()),
                    longBitsToDouble(bits.z()),
                    longBitsToDouble(bits.w()));
        }

        @Override
        public RunningTotal plus(Double4 pixel) {
            return new OfDoubles(rule, rule.add(numbers, pixel));
        }

        @Override
        public RunningTotal merge(Bits4 other) {
            return new OfDoubles(rule, rule.merge(numbers, decode(other)));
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

    /** A total of float16. */
    record OfFloats(Accumulation rule, FloatSum total) implements RunningTotal {
        @Override
        public RunningTotal plus(Double4 pixel) {
            Float4 term = rule.termInFloats(pixel);
            return new OfFloats(rule, adds() ? total.plus(term) : extreme(term));
        }

        @Override
        public RunningTotal merge(Bits4 other) {
            FloatSum more = FloatSum.of(other);
            return new OfFloats(rule, adds() ? total.plus(more) : extreme(more.rounded()));
        }

        private boolean adds() {
            return rule.kind() == Projection.SUM || rule.kind() == Projection.MEAN;
        }

        private FloatSum extreme(Float4 term) {
            Float4 before = total.rounded();
            return FloatSum.of(new Float4(
                    extreme(before.x(), term.x()),
                    extreme(before.y(), term.y()),
                    extreme(before.z(), term.z()),
                    extreme(before.w(), term.w())));
        }

        private float extreme(float before, float term) {
            return rule.kind() == Projection.MAX ? Math.max(before, term) : Math.min(before, term);
        }

        @Override
        public Bits4 numbers() {
            return total.bits();
        }

        @Override
        public Double4 inDoubles() {
            return total.inDoubles();
        }

        @Override
        public Pixel result() {
            return rule.ending() == Accumulation.Ending.IN_DOUBLES
                    ? rule.result(inDoubles())
                    : rule.weight().mean(total.inFloats(), (float) rule.divisor());
        }
    }

    /** A total of 8- or 16-bit integers, of so few that it cannot overflow. */
    record OfInts(Accumulation rule, Int4 numbers) implements RunningTotal {
        static Int4 decode(Bits4 bits) {
            return new Int4((int) bits.x(), (int) bits.y(), (int) bits.z(), (int) bits.w());
        }

        @Override
        public RunningTotal plus(Double4 pixel) {
            return add(rule.weight().premultiply(Precision.asInts(pixel)));
        }

        @Override
        public RunningTotal merge(Bits4 other) {
            return add(decode(other));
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
            if (rule.ending() == Accumulation.Ending.IN_DOUBLES) {
                return rule.result(inDoubles());
            }
            return rule.kind() == Projection.MEAN || rule.weight() != AlphaChannel.NONE
                    ? rule.weight().mean(LongSum.of(numbers), rule.divisor())
                    : numbers;
        }
    }

    /** A total of such integers that would overflow an int, as a 16-bit colour times its opacity does. */
    record OfLongs(Accumulation rule, LongSum total) implements RunningTotal {
        @Override
        public RunningTotal plus(Double4 pixel) {
            return add(LongSum.premultiplied(Precision.asInts(pixel), rule.weight()));
        }

        @Override
        public RunningTotal merge(Bits4 other) {
            return add(LongSum.of(other));
        }

        private RunningTotal add(LongSum term) {
            return new OfLongs(
                    rule,
                    new LongSum(
                            add(total.x(), term.x()),
                            add(total.y(), term.y()),
                            add(total.z(), term.z()),
                            add(total.w(), term.w())));
        }

        private long add(long before, long term) {
            return switch (rule.kind()) {
                case MAX -> Math.max(before, term);
                case MIN -> Math.min(before, term);
                case MEAN, SUM -> before + term;
            };
        }

        @Override
        public Bits4 numbers() {
            return new Bits4(total.x(), total.y(), total.z(), total.w());
        }

        @Override
        public Double4 inDoubles() {
            return total.inDoubles();
        }

        @Override
        public Pixel result() {
            return rule.ending() == Accumulation.Ending.IN_DOUBLES
                    ? rule.result(inDoubles())
                    : rule.weight().mean(total, rule.divisor());
        }
    }
}
