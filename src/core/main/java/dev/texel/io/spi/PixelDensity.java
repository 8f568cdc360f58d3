package dev.texel.io.spi;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import java.util.Optional;

/**
 * A picture's resolution as files give it: the pixels in a unit of length, along x and y.
 *
 * @param metres the length of the unit, or {@link #RATIO} if only the shape of a pixel is known
 */
public record PixelDensity(double x, double y, double metres) {
    public static final double RATIO = 0;
    public static final double INCH = 0.0254;
    public static final double CENTIMETRE = 0.01;
    public static final double METRE = 1;

    /** Finer than any scanner. What lies beyond is a microscope's, and is not thought of in inches. */
    private static final double MAX_DPI = 20_000;

    /** Returns a file's numbers, unless they say nothing: zeros, or square pixels of no known size. */
    public static Optional<PixelDensity> of(double x, double y, double metres) {
        boolean known = x > 0 && y > 0 && Double.isFinite(x * y) && (metres != RATIO || x != y);
        return known ? Optional.of(new PixelDensity(x, y, metres)) : Optional.empty();
    }

    /** Returns a header's spacing: by the inch if it is in inches, by the centimetre if it has another length. */
    public static Optional<PixelDensity> of(Header header) {
        return header.geometry().flatMap(geometry -> {
            double[] spacing = geometry.spacing();
            var density = new PixelDensity(
                    1 / spacing[0], 1 / spacing[1], geometry.unitInMetres().orElse(RATIO));
            var usual = density.per(geometry.unit().equals("inch") ? INCH : CENTIMETRE);
            return of(usual.x, usual.y, usual.metres);
        });
    }

    /** Tells whether a header's spacing is one that a density can give: a length, or numbers with no unit. */
    public static boolean expresses(Header header) {
        return header.geometry().stream()
                .allMatch(it -> it.unit().isEmpty() || it.unitInMetres().isPresent());
    }

    public boolean isRatio() {
        return metres == RATIO;
    }

    /** Returns the same density for another unit. A ratio stays as it is. */
    public PixelDensity per(double unit) {
        return isRatio() ? this : new PixelDensity(x * (unit / metres), y * (unit / metres), unit);
    }

    /** Returns the nearest whole numbers up to a limit, unless that would be off by over a part in a thousand. */
    public Optional<PixelDensity> whole(long max) {
        long[] whole = isRatio() ? fraction(x / y, max) : new long[] {Math.round(x), Math.round(y)};
        var rounded = new PixelDensity((double) whole[0], (double) whole[1], metres);
        boolean fits = Math.min(whole[0], whole[1]) >= 1 && Math.max(whole[0], whole[1]) <= max;
        return fits && (isRatio() || rounded.isWithin(1e-3, this)) ? Optional.of(rounded) : Optional.empty();
    }

    /** Tells whether another density in the same unit differs by at most this share of its numbers. */
    public boolean isWithin(double share, PixelDensity other) {
        return Math.abs(x - other.x) <= share * other.x && Math.abs(y - other.y) <= share * other.y;
    }

    /** Tells whether these whole numbers could have come from another density, rounded up or down. */
    public boolean isRoundingOf(PixelDensity exact) {
        PixelDensity same = exact.per(metres);
        return !isRatio() && !exact.isRatio() && Math.abs(same.x - x) < 1 && Math.abs(same.y - y) < 1;
    }

    /** Returns the whole dots per inch that were rounded to these pixels per metre, or else this density. */
    public PixelDensity unrounded() {
        PixelDensity dpi = per(INCH);
        var whole = new PixelDensity(Math.rint(dpi.x), Math.rint(dpi.y), INCH);
        boolean usual = Math.min(whole.x, whole.y) >= 1 && Math.max(whole.x, whole.y) <= MAX_DPI;
        return metres == METRE && usual && isRoundingOf(whole) ? whole : this;
    }

    /** Returns the spacing of the picture once it is upright. */
    public Geometry geometry(ExifOrientation orientation) {
        double across = orientation.transposes() ? y : x;
        double down = orientation.transposes() ? x : y;
        if (isRatio()) {
            return Geometry.ofSpacing(1, across / down, 1, "").withGuessedZ(true);
        }
        if (metres == INCH) {
            return Geometry.ofSpacing(1 / across, 1 / down, 1, "inch").withGuessedZ(true);
        }
        boolean fine = per(INCH).x > MAX_DPI;
        double length = metres * (fine ? 1e6 : 1e3);
        return Geometry.ofSpacing(length / across, length / down, 1, fine ? "µm" : "mm")
                .withGuessedZ(true);
    }

    /** Returns the numerator and the denominator of a close fraction, from the number's continued fraction. */
    public static long[] fraction(double number, long max) {
        long[] best = {1, 0};
        long[] before = {0, 1};
        for (double rest = number; Math.abs(best[0] - number * best[1]) > 1e-15 * best[0]; rest = 1 / (rest % 1)) {
            double numerator = Math.floor(rest) * best[0] + before[0];
            double denominator = Math.floor(rest) * best[1] + before[1];
            if (!(Math.max(numerator, denominator) <= max)) {
                break;
            }
            before = best;
            best = new long[] {(long) numerator, (long) denominator};
        }
        return best;
    }
}
