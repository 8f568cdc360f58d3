package dev.texel.io.tiff;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.io.spi.UnreadMetadata;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Lengths and times as ImageJ's and OME's descriptions spell them. */
final class TiffUnits {
    private TiffUnits() {}

    static double number(@Nullable String text, double otherwise) {
        try {
            double number = text == null ? otherwise : Double.parseDouble(text);
            return Double.isFinite(number) ? number : otherwise;
        } catch (NumberFormatException _) {
            return otherwise;
        }
    }

    /** Returns a unit of length, which is empty if it only counts pixels. */
    static String length(String unit) {
        return unit.strip().matches("(?i)pixels?|px|reference frame") ? "" : unit.strip();
    }

    /** Returns a length in another unit, or as it is if one of the two is not known. */
    static double convert(double length, String from, String to) {
        OptionalDouble one = Geometry.ofSpacing(1, 1, 1, from).unitInMetres();
        OptionalDouble other = Geometry.ofSpacing(1, 1, 1, to).unitInMetres();
        return one.isPresent() && other.isPresent() && TiffResolution.isLength(length)
                ? Geometry.ofSpacing(length, 1, 1, from).inUnit(to).spacing()[0]
                : length;
    }

    /** Returns a header with a time step, if that is above 0 and in a known unit. */
    static Header withTimeStep(Header header, double step, String unit) {
        double seconds = switch (unit.strip().toLowerCase(Locale.ROOT)) {
            case "ps" -> step / 1e12;
            case "ns", "nsec" -> step / 1e9;
            case "µs", "μs", "us", "µsec", "usec" -> step / 1e6;
            case "ms", "msec", "millisecond", "milliseconds" -> step / 1e3;
            case "s", "sec", "second", "seconds" -> step;
            case "min", "minute", "minutes" -> step * 60;
            case "h", "hr", "hour", "hours" -> step * 3600;
            case "d", "day", "days" -> step * 86_400;
            default -> Double.NaN;
        };
        if (step > 0 && Double.isNaN(seconds)) {
            return header.plus(new UnreadMetadata("the time step, whose unit is not known"));
        }
        return TiffResolution.isLength(seconds) ? header.withTimeStep(seconds) : header;
    }
}
