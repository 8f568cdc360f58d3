package dev.texel.tornado;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * The exact sums behind a launch's atomic additions of floats. Rounding each addition would make the result depend on
 * the order of the items, which the JVM would then report as a race.
 */
final class ExactSums {
    private final Map<Element, Sum> sums = new HashMap<>();

    private record Element(Object array, int index) {}

    private record Sum(BigDecimal exact, double stored) {}

    /** Returns what to store in an element that now holds {@code present}. The caller holds a lock. */
    double add(Object array, int index, double present, double value, ToDoubleFunction<BigDecimal> rounding) {
        if (!Double.isFinite(present) || !Double.isFinite(value)) {
            return present + value;
        }
        return sums.compute(new Element(array, index), (_, sum) -> {
                    BigDecimal before = sum != null && sum.stored() == present ? sum.exact() : new BigDecimal(present);
                    BigDecimal exact = before.add(new BigDecimal(value));
                    return new Sum(exact, rounding.applyAsDouble(exact));
                })
                .stored();
    }
}
