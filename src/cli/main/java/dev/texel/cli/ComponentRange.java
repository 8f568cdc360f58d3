package dev.texel.cli;

import dev.texel.data.Component;
import java.util.Locale;

/** The numbers that a type can store. */
record ComponentRange(Component type) {
    private static final double LARGEST_FLOAT16 = 65_504;

    double max() {
        return switch (type) {
            case FLOAT16 -> LARGEST_FLOAT16;
            case FLOAT32 -> Float.MAX_VALUE;
            case FLOAT64 -> Double.MAX_VALUE;
            default -> Math.scalb(1.0, Byte.SIZE * type.bytes() - (type.isSigned() ? 1 : 0)) - 1;
        };
    }

    double min() {
        return type.isSigned() ? -max() - (type.isFloat() ? 0 : 1) : 0;
    }

    /** Tells whether storing a number does no more than round it. */
    boolean holds(double value) {
        double whole = Math.rint(value);
        return Double.isFinite(value) ? whole >= min() && whole <= max() : type.isFloat();
    }

    @Override
    public String toString() {
        String range = type.isScaled() || type == Component.FLOAT16 ? " (%,.0f to %,.0f)".formatted(min(), max()) : "";
        return type.name().toLowerCase(Locale.ROOT) + range;
    }
}
