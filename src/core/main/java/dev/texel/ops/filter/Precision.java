package dev.texel.ops.filter;

import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Int4;
import dev.texel.kernel.Kernel;
import java.util.function.DoubleBinaryOperator;

/**
 * The arithmetic in which pixels are filtered. Values travel as doubles so that each filter is written once. In {@link
 * #SINGLE} they are all widened floats, and the compiler removes each widening with the narrowing that follows it.
 */
public enum Precision {
    SINGLE {
        @Override
        public double fma(double a, double b, double c) {
            return Math.fma((float) a, (float) b, (float) c);
        }

        @Override
        public double times(double a, double b) {
            return (float) a * (float) b;
        }

        @Override
        double divide(double a, double b) {
            return (float) a / (float) b;
        }

        @Override
        boolean isEqual(double a, double b) {
            return (float) a == (float) b;
        }

        @Override
        public boolean isLess(double a, double b) {
            return (float) a < (float) b;
        }

        @Override
        public double choose(boolean condition, double ifTrue, double ifFalse) {
            float first = (float) ifTrue;
            float second = (float) ifFalse;
            // Without this variable, javac would widen in each arm and choose between doubles.
            float chosen = condition ? first : second;
            return chosen;
        }

        @Override
        public Held hold(Double4 values) {
            Float4 floats = narrowed(values);
            return () -> widened(floats);
        }
    },
    DOUBLE;

    /** Numbers in this precision, for a kernel to capture or a loop to carry. The compiler narrows neither by itself. */
    public interface Held extends Kernel {
        Double4 get();
    }

    /** Returns the least precision that holds every value of a type. Not even a double holds the largest int64s. */
    public static Precision of(Component component) {
        return component.bytes() <= 2 || component == Component.FLOAT32 ? SINGLE : DOUBLE;
    }

    Component component() {
        return this == SINGLE ? Component.FLOAT32 : Component.FLOAT64;
    }

    public double fma(double a, double b, double c) {
        return Math.fma(a, b, c);
    }

    public double times(double a, double b) {
        return a * b;
    }

    double divide(double a, double b) {
        return a / b;
    }

    boolean isEqual(double a, double b) {
        return a == b;
    }

    final boolean isZero(double a) {
        return isEqual(a, 0);
    }

    public boolean isLess(double a, double b) {
        return a < b;
    }

    public double choose(boolean condition, double ifTrue, double ifFalse) {
        return condition ? ifTrue : ifFalse;
    }

    public Held hold(Double4 values) {
        return () -> values;
    }

    static Float4 narrowed(Double4 values) {
        return new Float4((float) values.x(), (float) values.y(), (float) values.z(), (float) values.w());
    }

    public static Int4 asInts(Double4 values) {
        return new Int4((int) values.x(), (int) values.y(), (int) values.z(), (int) values.w());
    }

    static Double4 widened(Float4 values) {
        return new Double4(values.x(), values.y(), values.z(), values.w());
    }

    public final double minus(double a, double b) {
        return fma(-1, b, a);
    }

    final Double4 choose(boolean condition, Double4 ifTrue, Double4 ifFalse) {
        return new Double4(
                choose(condition, ifTrue.x(), ifFalse.x()),
                choose(condition, ifTrue.y(), ifFalse.y()),
                choose(condition, ifTrue.z(), ifFalse.z()),
                choose(condition, ifTrue.w(), ifFalse.w()));
    }

    /** Returns the terms that equal their levels, and NaN for each other. With {@code isFirst}, it returns all. */
    final Double4 whereEqual(Double4 terms, Double4 levels, boolean isFirst) {
        return each(terms, levels, (term, level) -> choose(isFirst || isEqual(term, level), term, Double.NaN));
    }

    /** Puts other numbers in the place of NaNs. */
    final Double4 unlessNaN(Double4 numbers, Double4 others) {
        return each(numbers, others, (number, other) -> choose(isEqual(number, number), number, other));
    }

    private static Double4 each(Double4 a, Double4 b, DoubleBinaryOperator operator) {
        return new Double4(
                operator.applyAsDouble(a.x(), b.x()),
                operator.applyAsDouble(a.y(), b.y()),
                operator.applyAsDouble(a.z(), b.z()),
                operator.applyAsDouble(a.w(), b.w()));
    }

    /** Returns the sum of no terms, which is -0: adding to it changes nothing, not even the sign of a zero. */
    public static Double4 emptySum() {
        return Double4.all(-0.0);
    }

    /** Adds a weighted value to a sum. A value with no weight is left out, so that its NaN or infinity is too. */
    public final Double4 add(Double4 sum, double weight, Double4 value) {
        Double4 more = new Double4(
                fma(weight, value.x(), sum.x()),
                fma(weight, value.y(), sum.y()),
                fma(weight, value.z(), sum.z()),
                fma(weight, value.w(), sum.w()));
        return choose(isZero(weight), sum, more);
    }
}
