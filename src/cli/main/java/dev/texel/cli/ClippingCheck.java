package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.ValueRange;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds out whether a type can hold the values that are on their way into it.
 *
 * @param numbers what is measured
 * @param line takes those numbers to the ones that are stored
 * @param isPossible whether the types leave room for clipping
 * @param message the warning
 */
record ClippingCheck(Source numbers, Calibration line, ComponentRange range, boolean isPossible, String message) {
    /** Returns the check of a change of type, in which alpha counts as the source's header says. */
    static ClippingCheck ofConversion(Source source, Component type, double gain) {
        Calibration own = source.header().calibration();
        Calibration line = own.equals(Calibration.NONE) ? new Calibration(gain, 0) : own;
        ComponentRange range = new ComponentRange(type);
        String advice = gain != 1 ? ": --keep-values would leave them unscaled" : "";
        return new ClippingCheck(
                source,
                line,
                range,
                canClip(source.header(), line, range),
                "some values do not fit %s, and are clipped%s".formatted(range, advice));
    }

    /**
     * Returns the check of an operation that keeps values in a type that the user chose.
     *
     * @param exact the same operation in float64
     * @param terms how many of the input's values are added up in one of the result, or 1 if they are averaged
     */
    static ClippingCheck ofOperation(Source exact, Header input, long terms, Component type) {
        Calibration own = input.calibration();
        ComponentRange range = new ComponentRange(type);
        boolean staysAFloat =
                type.isFloat() && type.bytes() > 2 && type == input.format().component();
        return new ClippingCheck(
                exact,
                Calibration.NONE,
                range,
                !staysAFloat && canClip(input, new Calibration(own.scale() * terms, own.offset() * terms), range),
                "some values reach the limit of %s, and are clipped: ask for a wider --type".formatted(range));
    }

    private static boolean canClip(Header source, Calibration line, ComponentRange to) {
        ComponentRange from = new ComponentRange(source.format().component());
        return (from.type().isFloat() && !to.type().isFloat())
                || !to.holds(line.value(from.min()))
                || !to.holds(line.value(from.max()));
    }

    /** Returns the warning, if these ranges of the numbers call for it. */
    Optional<String> warning(List<ValueRange> channels) {
        Header header = numbers.header();
        int opacity = header.alpha() == Alpha.NONE ? -1 : channels.size() - 1;
        var ofOpacity = new Calibration(
                range.type().opaque() / header.format().component().opaque(), 0);
        boolean clips = IntStream.range(0, channels.size())
                .anyMatch(i -> !fits(channels.get(i), i == opacity ? ofOpacity : line));
        return clips ? Optional.of(message) : Optional.empty();
    }

    private boolean fits(ValueRange found, Calibration toStored) {
        boolean anyFinite = found.min() <= found.max();
        return (range.type().isFloat() || found.nans() + found.infinities() == 0)
                && (!anyFinite
                        || (range.holds(toStored.value(found.min())) && range.holds(toStored.value(found.max()))));
    }
}
