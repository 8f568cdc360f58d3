package dev.texel.cli;

import dev.texel.data.Size;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, and formats numbers for messages. */
final class OptionValues {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?");

    private OptionValues() {}

    /** Returns numbers that are set apart by commas, semicolons or spaces, with any brackets ignored. */
    static double[] numbers(String text) {
        String[] words = text.replaceAll("[\\[\\]()]", " ").strip().split("\\s*[,;]\\s*|\\s+", -1);
        return Arrays.stream(words).mapToDouble(OptionValues::number).toArray();
    }

    /** Tells whether a text is meant as numbers, rather than as a file's name. */
    static boolean areNumbers(String text) {
        return text.matches("[-+.,;\\deE\\s\\[\\]()]+");
    }

    static boolean isDecimal(String word) {
        return DECIMAL.matcher(word).matches();
    }

    private static double number(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            case String digits when isDecimal(digits) -> Double.parseDouble(digits);
            default -> throw refusal(word, "a number");
        };
    }

    /** Formats a number for a message: in full if it is whole, and otherwise to six digits. */
    static String brief(double value) {
        if (!Double.isFinite(value)) {
            return String.valueOf(value);
        }
        BigDecimal rounded = new BigDecimal(value, new MathContext(6)).stripTrailingZeros();
        return value == (long) value
                ? String.valueOf((long) value)
                : Math.abs(value) > 1 && Math.abs(value) < Long.MAX_VALUE
                        ? rounded.toPlainString()
                        : rounded.toString();
    }

    /** Formats a number so that reading it gives the same. */
    static String full(double value) {
        return value == (long) value ? String.valueOf((long) value) : String.valueOf(value);
    }

    static IllegalArgumentException refusal(String text, String expected) {
        return new IllegalArgumentException("'%s' is not %s".formatted(text, expected));
    }

    /** Reports an {@link IllegalArgumentException} from parsing as wrong usage, with its message alone. */
    abstract static class Converter<T> implements ITypeConverter<T> {
        abstract T parse(String text);

        @Override
        public final T convert(String text) {
            try {
                return parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    static final class Finite extends Converter<Double> {
        @Override
        Double parse(String text) {
            double value = number(text);
            if (!Double.isFinite(value)) {
                throw refusal(text, "a finite number");
            }
            return value;
        }
    }

    static final class ImageSize extends Converter<Size> {
        @Override
        Size parse(String text) {
            if (!text.matches("\\d{1,9}([xX]\\d{1,9}){1,2}")) {
                throw refusal(text, "a size such as 640x480 or 256x256x64");
            }
            int[] sides = Arrays.stream(text.split("[xX]"))
                    .mapToInt(Integer::parseInt)
                    .toArray();
            return sides.length == 2 ? Size.of(sides[0], sides[1]) : Size.of(sides[0], sides[1], sides[2]);
        }
    }

    static final class ByteCount extends Converter<Long> {
        private static final Pattern BYTES = Pattern.compile("(\\d+(?:\\.\\d+)?)(?:([KMGT])I?)?B?");

        @Override
        Long parse(String text) {
            Matcher parts = BYTES.matcher(text.toUpperCase(Locale.ROOT));
            if (!parts.matches()) {
                throw refusal(text, "a size such as 500M or 64G");
            }
            int unit = parts.group(2) == null ? 0 : 1 + "KMGT".indexOf(parts.group(2));
            return (long) Math.scalb(Double.parseDouble(parts.group(1)), 10 * unit);
        }
    }
}
