package dev.texel.cli;

import dev.texel.data.Geometry;
import dev.texel.data.Header;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A length for each axis, as the user gave them: {@code 2}, {@code 0.5um} or {@code 1,1,2mm}.
 *
 * @param unit empty if none was given
 */
record Lengths(List<Double> numbers, String unit) {
    private static final Pattern UNIT = Pattern.compile("(?<=[\\d.\\])])\\s*(\\p{L}+)(?=\\s*([,;]|$))");

    /** Returns x, y and z. One number serves all three, and two are given this z. */
    double[] xyz(double z) {
        double x = numbers.getFirst();
        return switch (numbers.size()) {
            case 1 -> new double[] {x, x, x};
            case 2 -> new double[] {x, numbers.get(1), z};
            default -> new double[] {x, numbers.get(1), numbers.get(2)};
        };
    }

    /** Returns x, y and z in a unit, which bare numbers are in already. Two numbers get the first as z. */
    double[] inUnit(String other) {
        double[] xyz = xyz(numbers.getFirst());
        return Geometry.ofSpacing(xyz[0], xyz[1], xyz[2], unit).inUnit(other).spacing();
    }

    /** Returns the geometry with these distances between pixels, for the images of a header. */
    Geometry asSpacing(Header header, String option) {
        if (numbers.size() == 2 && header.size().depth() > 1) {
            throw new CommandFailedException(
                    "%s has 2 numbers, but the input is a volume of %s: give X,Y,Z".formatted(option, header.size()));
        }
        double[] spacing = xyz(1);
        return Geometry.ofSpacing(spacing[0], spacing[1], spacing[2], unit);
    }

    /** Reads lengths of 0 or more. */
    static class Converter extends OptionValues.Converter<Lengths> {
        @Override
        Lengths parse(String text) {
            List<String> units = UNIT.matcher(text)
                    .results()
                    .map(unit -> symbol(unit.group(1)))
                    .distinct()
                    .toList();
            double[] numbers = OptionValues.numbers(UNIT.matcher(text).replaceAll(""));
            if (units.size() > 1
                    || numbers.length > 3
                    || !Arrays.stream(numbers).allMatch(it -> it >= 0 && Double.isFinite(it))) {
                throw OptionValues.refusal(text, "1 to 3 lengths in one unit, such as 0.5 or 1,1,2mm");
            }
            return new Lengths(Arrays.stream(numbers).boxed().toList(), units.isEmpty() ? "" : units.getFirst());
        }

        private static String symbol(String unit) {
            Geometry geometry = Geometry.ofSpacing(1, 1, 1, unit);
            if (geometry.unitInMetres().isEmpty()) {
                throw OptionValues.refusal(unit, "a unit of length, such as nm, um or mm");
            }
            return geometry.unit();
        }
    }

    /** Reads lengths above 0. */
    static final class Positive extends Converter {
        @Override
        Lengths parse(String text) {
            Lengths lengths = super.parse(text);
            if (lengths.numbers().stream().anyMatch(length -> length == 0)) {
                throw OptionValues.refusal(text, "above 0 along every axis");
            }
            return lengths;
        }
    }
}
