package dev.texel.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.device.Device;
import dev.texel.kernel.MathsSamples.Arguments;
import dev.texel.testing.OnEveryDevice;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class MathsTest {
    interface FloatFunction extends Kernel {
        float at(float a, float b);
    }

    interface DoubleFunction extends Kernel {
        double at(double a, double b);
    }

    record OfFloat(String name, int ulps, FloatFunction ours, DoubleBinaryOperator strict) {
        @Override
        public String toString() {
            return name;
        }
    }

    record OfDouble(
            String name,
            DoubleFunction ours,
            DoubleBinaryOperator strict,
            BiFunction<Double, Double, BigDecimal> precise) {
        boolean isOrdinaryAt(Arguments at) {
            return !isSpecial(at.a()) && Double.isFinite(at.b()) && !isSpecial(strict.applyAsDouble(at.a(), at.b()));
        }

        boolean isWithinOneUlpAt(Arguments at) {
            BigDecimal exact = precise.apply(at.a(), at.b());
            BigDecimal error = Precise.of(ours.at(at.a(), at.b())).subtract(exact, MathContext.DECIMAL64);
            return error.abs().compareTo(Precise.of(Math.ulp(exact.doubleValue()))) < 0;
        }

        boolean followsStrictMathAt(Arguments at) {
            double expected = strict.applyAsDouble(at.a(), at.b());
            double actual = ours.at(at.a(), at.b());
            return isSpecial(expected)
                    ? Double.compare(actual, expected) == 0
                    : Math.abs(actual - expected) <= Math.ulp(expected);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static final List<OfFloat> FLOATS = List.of(
            new OfFloat("sin", 2, (a, _) -> Maths.sin(a), (a, _) -> StrictMath.sin(a)),
            new OfFloat("cos", 2, (a, _) -> Maths.cos(a), (a, _) -> StrictMath.cos(a)),
            new OfFloat("tan", 4, (a, _) -> Maths.tan(a), (a, _) -> StrictMath.tan(a)),
            new OfFloat("exp", 1, (a, _) -> Maths.exp(a), (a, _) -> StrictMath.exp(a)),
            new OfFloat("log", 1, (a, _) -> Maths.log(a), (a, _) -> StrictMath.log(a)),
            new OfFloat("atan", 2, (a, _) -> Maths.atan(a), (a, _) -> StrictMath.atan(a)),
            new OfFloat("asin", 1, (a, _) -> Maths.asin(a), (a, _) -> StrictMath.asin(a)),
            new OfFloat("acos", 1, (a, _) -> Maths.acos(a), (a, _) -> StrictMath.acos(a)),
            new OfFloat("log10", 1, (a, _) -> Maths.log10(a), (a, _) -> StrictMath.log10(a)),
            new OfFloat("tanh", 1, (a, _) -> Maths.tanh(a), (a, _) -> StrictMath.tanh(a)),
            new OfFloat("cbrt", 1, (a, _) -> Maths.cbrt(a), (a, _) -> StrictMath.cbrt(a)),
            new OfFloat("hypot", 1, Maths::hypot, StrictMath::hypot),
            new OfFloat("pow", 1, Maths::pow, StrictMath::pow),
            new OfFloat("atan2", 2, Maths::atan2, StrictMath::atan2));

    static final List<OfDouble> DOUBLES = List.of(
            new OfDouble("sin", (a, _) -> Maths.sin(a), (a, _) -> StrictMath.sin(a), (a, _) -> Precise.sin(a)),
            new OfDouble("cos", (a, _) -> Maths.cos(a), (a, _) -> StrictMath.cos(a), (a, _) -> Precise.cos(a)),
            new OfDouble("tan", (a, _) -> Maths.tan(a), (a, _) -> StrictMath.tan(a), (a, _) -> Precise.tan(a)),
            new OfDouble(
                    "exp", (a, _) -> Maths.exp(a), (a, _) -> StrictMath.exp(a), (a, _) -> Precise.exp(Precise.of(a))),
            new OfDouble("log", (a, _) -> Maths.log(a), (a, _) -> StrictMath.log(a), (a, _) -> Precise.log(a)),
            new OfDouble(
                    "atan",
                    (a, _) -> Maths.atan(a),
                    (a, _) -> StrictMath.atan(a),
                    (a, _) -> Precise.atan2(Precise.of(a), BigDecimal.ONE)),
            new OfDouble(
                    "asin",
                    (a, _) -> Maths.asin(a),
                    (a, _) -> StrictMath.asin(a),
                    (a, _) -> Precise.atan2(Precise.of(a), Precise.otherLeg(a))),
            new OfDouble(
                    "acos",
                    (a, _) -> Maths.acos(a),
                    (a, _) -> StrictMath.acos(a),
                    (a, _) -> Precise.atan2(Precise.otherLeg(a), Precise.of(a))),
            new OfDouble("log10", (a, _) -> Maths.log10(a), (a, _) -> StrictMath.log10(a), (a, _) -> Precise.log10(a)),
            new OfDouble("tanh", (a, _) -> Maths.tanh(a), (a, _) -> StrictMath.tanh(a), (a, _) -> Precise.tanh(a)),
            new OfDouble("cbrt", (a, _) -> Maths.cbrt(a), (a, _) -> StrictMath.cbrt(a), (a, _) -> Precise.cbrt(a)),
            new OfDouble("pow", Maths::pow, StrictMath::pow, Precise::pow),
            new OfDouble("hypot", Maths::hypot, StrictMath::hypot, Precise::hypot),
            new OfDouble(
                    "atan2", Maths::atan2, StrictMath::atan2, (a, b) -> Precise.atan2(Precise.of(a), Precise.of(b))));

    private static final List<Arguments> MANY = edgesAndRandom(100_000);

    /** Adding a float overload later would change the results of any caller that is compiled again. */
    @Test
    void everyFunctionIsTestedInBothPrecisions() {
        List<String> names = Stream.of(Maths.class.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(method -> method.getReturnType() + " " + method.getName())
                .toList();

        assertThat(names)
                .containsExactlyInAnyOrderElementsOf(DOUBLES.stream()
                        .flatMap(function -> Stream.of("float " + function, "double " + function))
                        .toList());
        assertThat(FLOATS).hasSameSizeAs(DOUBLES);
    }

    /** StrictMath's own error is 2⁻²⁹ of a float's ulp, so it stands for the exact result. */
    @ParameterizedTest
    @FieldSource("FLOATS")
    void floatsAreWithinTheStatedError(OfFloat function) {
        assertThat(MANY.stream().filter(at -> {
                    double exact = function.strict.applyAsDouble((float) at.a(), (float) at.b());
                    float actual = function.ours.at((float) at.a(), (float) at.b());
                    double ulp = Math.max(Math.ulp(exact) * 0x1p29, Float.MIN_VALUE);
                    boolean special = isSpecial(exact) || Float.isInfinite((float) exact) || !Float.isFinite(actual);
                    return special
                            ? Float.compare(actual, (float) exact) != 0
                            : Math.abs(actual - exact) >= function.ulps * ulp;
                }))
                .isEmpty();
    }

    @ParameterizedTest
    @FieldSource("DOUBLES")
    void doublesAreWithinOneUlp(OfDouble function) {
        assertThat(MathsSamples.random(1000).stream().filter(function::isOrdinaryAt))
                .hasSizeGreaterThan(250)
                .allMatch(function::isWithinOneUlpAt);
    }

    /** StrictMath is quick but has errors of its own (many ulps in some huge powers), so Precise settles disputes. */
    @ParameterizedTest
    @FieldSource("DOUBLES")
    void doublesFollowStrictMathAndItsSpecialCases(OfDouble function) {
        assertThat(MANY.stream().filter(at -> !function.followsStrictMathAt(at)))
                .allMatch(at -> function.isOrdinaryAt(at) && function.isWithinOneUlpAt(at));
    }

    @Test
    void powersThatFitAreExact() {
        for (int base = -40; base <= 40; base++) {
            for (int exponent = 0; exponent <= 127; exponent++) {
                BigInteger power = BigInteger.valueOf(base).pow(exponent);
                int bits = power.abs().bitLength() - power.getLowestSetBit();
                if (bits <= 53) {
                    assertThat(Maths.pow((double) base, exponent)).isEqualTo(power.doubleValue());
                }
                if (bits <= 24) {
                    assertThat(Maths.pow((float) base, (float) exponent)).isEqualTo(power.floatValue());
                }
            }
        }
    }

    @Test
    void simpleResultsAreExact() {
        assertThat(MANY.stream().filter(at -> Double.compare(Maths.pow(at.a(), 1), at.a()) != 0))
                .isEmpty();
        assertThat(MANY.stream().filter(at -> Float.compare(Maths.pow((float) at.a(), 1), (float) at.a()) != 0))
                .isEmpty();
        for (int n = 0; n <= 22; n++) {
            assertThat(Maths.log10(BigInteger.TEN.pow(n).doubleValue())).isEqualTo(n);
            assertThat(Maths.cbrt((double) n * n * n)).isEqualTo(n);
            assertThat(Maths.hypot(3.0 * n, 4.0 * n)).isEqualTo(5 * n);
        }
        for (int n = 0; n <= 10; n++) {
            assertThat(Maths.log10(BigInteger.TEN.pow(n).floatValue())).isEqualTo((float) n);
        }
        assertThat(List.of(Maths.exp(0f), Maths.cos(0f))).containsOnly(1f);
        assertThat(List.of(Maths.exp(0.0), Maths.cos(0.0), Maths.tanh(Double.POSITIVE_INFINITY)))
                .containsOnly(1.0);
        assertThat(Maths.atan2(0f, -1f)).isEqualTo((float) Math.PI);
        assertThat(Maths.atan2(0.0, -1.0)).isEqualTo(Math.PI);
    }

    @OnEveryDevice
    void floatsHaveTheSameBitsEverywhere(Device device) {
        List<Arguments> samples = edgesAndRandom(3000);
        Floats a = Floats.allocate(samples.size());
        Floats b = Floats.allocate(samples.size());
        for (int i = 0; i < samples.size(); i++) {
            a.set(i, (float) samples.get(i).a());
            b.set(i, (float) samples.get(i).b());
        }
        for (OfFloat function : FLOATS) {
            FloatFunction ours = function.ours;
            Task task = Task.fill(Floats.allocate(a.length()), i -> ours.at(a.get(i), b.get(i)));
            device.verify(Graph.of(task.named(function.name))).requireIdentical();
        }
    }

    @OnEveryDevice
    void doublesHaveTheSameBitsEverywhere(Device device) {
        List<Arguments> samples = edgesAndRandom(3000);
        Doubles a = Doubles.of(samples.stream().mapToDouble(Arguments::a).toArray());
        Doubles b = Doubles.of(samples.stream().mapToDouble(Arguments::b).toArray());
        for (OfDouble function : DOUBLES) {
            DoubleFunction ours = function.ours;
            Task task = Task.fill(Doubles.allocate(a.length()), i -> ours.at(a.get(i), b.get(i)));
            device.verify(Graph.of(task.named(function.name))).requireIdentical();
        }
    }

    private static List<Arguments> edgesAndRandom(int count) {
        return Stream.concat(MathsSamples.edges().stream(), MathsSamples.random(count).stream())
                .toList();
    }

    private static boolean isSpecial(double result) {
        return result == 0 || !Double.isFinite(result);
    }
}
