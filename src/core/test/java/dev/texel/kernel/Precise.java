package dev.texel.kernel;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TWO;
import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Elementary functions to 25 digits or more, by Taylor series and Newton's method, to measure {@link Maths} by. */
final class Precise {
    private static final MathContext DIGITS = new MathContext(50);

    /** Enough to reduce the largest double, which has 309. */
    private static final MathContext MANY_DIGITS = new MathContext(400);

    private static final BigDecimal TURN = fullTurn();

    private Precise() {}

    static BigDecimal of(double x) {
        return new BigDecimal(x, MANY_DIGITS);
    }

    static BigDecimal sin(double x) {
        BigDecimal angle = reduced(x);
        return series(angle, angle.pow(2, DIGITS).negate(), 1);
    }

    static BigDecimal cos(double x) {
        return series(ONE, reduced(x).pow(2, DIGITS).negate(), 0);
    }

    static BigDecimal tan(double x) {
        return sin(x).divide(cos(x), DIGITS);
    }

    static BigDecimal exp(BigDecimal x) {
        BigDecimal small = x.divide(BigDecimal.valueOf(1024), DIGITS);
        return sinh(small).add(cosh(small)).pow(1024, DIGITS);
    }

    static BigDecimal tanh(double x) {
        return Math.abs(x) > 50 ? of(Math.signum(x)) : sinh(of(x)).divide(cosh(of(x)), DIGITS);
    }

    /** One Newton step doubles the digits of an estimate. */
    static BigDecimal log(double x) {
        BigDecimal estimate = of(StrictMath.log(x));
        return estimate.add(of(x).divide(exp(estimate), DIGITS).subtract(ONE), DIGITS);
    }

    static BigDecimal log10(double x) {
        return log(x).divide(log(10), DIGITS);
    }

    static BigDecimal pow(double base, double exponent) {
        BigDecimal magnitude = exp(log(Math.abs(base)).multiply(of(exponent), DIGITS));
        return base < 0 && exponent % 2 != 0 ? magnitude.negate() : magnitude;
    }

    static BigDecimal cbrt(double x) {
        return exp(log(Math.abs(x)).divide(of(3), DIGITS)).multiply(of(Math.signum(x)));
    }

    static BigDecimal hypot(double x, double y) {
        return of(x).pow(2, DIGITS).add(of(y).pow(2, DIGITS), DIGITS).sqrt(DIGITS);
    }

    /** Turns the point back by an estimate; what is left is so small that it equals its tangent. */
    static BigDecimal atan2(BigDecimal y, BigDecimal x) {
        double estimate = StrictMath.atan2(y.doubleValue(), x.doubleValue());
        BigDecimal sin = sin(estimate);
        BigDecimal cos = cos(estimate);
        BigDecimal across = y.multiply(cos).subtract(x.multiply(sin), DIGITS);
        BigDecimal along = x.multiply(cos).add(y.multiply(sin), DIGITS);
        return of(estimate).add(across.divide(along, DIGITS), DIGITS);
    }

    static BigDecimal otherLeg(double leg) {
        return ONE.subtract(of(leg).pow(2), DIGITS).sqrt(DIGITS);
    }

    private static BigDecimal sinh(BigDecimal x) {
        return series(x, x.pow(2, DIGITS), 1);
    }

    private static BigDecimal cosh(BigDecimal x) {
        return series(ONE, x.pow(2, DIGITS), 0);
    }

    private static BigDecimal series(BigDecimal first, BigDecimal square, int firstPower) {
        BigDecimal sum = ZERO;
        BigDecimal term = first;
        BigDecimal negligible = first.abs().scaleByPowerOfTen(-DIGITS.getPrecision());
        for (long power = firstPower + 2L; term.abs().compareTo(negligible) > 0; power += 2) {
            sum = sum.add(term, DIGITS);
            term = term.multiply(square).divide(BigDecimal.valueOf(power * (power - 1)), DIGITS);
        }
        return sum;
    }

    private static BigDecimal reduced(double x) {
        return of(x).subtract(of(x).divide(TURN, 0, RoundingMode.HALF_EVEN).multiply(TURN), DIGITS);
    }

    /** Returns 2π, by the iteration of Gauss and Legendre, each step of which doubles the digits. */
    private static BigDecimal fullTurn() {
        BigDecimal arithmetic = ONE;
        BigDecimal geometric = of(0.5).sqrt(MANY_DIGITS);
        BigDecimal divisor = of(0.25);
        for (int step = 0; step < 10; step++) {
            BigDecimal mean = arithmetic.add(geometric).divide(TWO, MANY_DIGITS);
            geometric = arithmetic.multiply(geometric).sqrt(MANY_DIGITS);
            divisor = divisor.subtract(arithmetic.subtract(mean).pow(2).multiply(TWO.pow(step)), MANY_DIGITS);
            arithmetic = mean;
        }
        return arithmetic.add(geometric).pow(2).divide(divisor.multiply(TWO), MANY_DIGITS);
    }
}
