package dev.texel.io.spi;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as C and Fortran print them, in any locale. */
public final class NumberParser {
    /** Fortran also marks an exponent with D or Q, and drops the letter from one of three digits. */
    private static final Pattern DECIMAL =
            Pattern.compile("([+-]?(?:\\d++\\.?\\d*+|\\.\\d++))(?:[edq]([+-]?\\d++)|(?<=\\.\\d{0,40})([+-]\\d{2,4}))?");

    private static final Pattern HEXADECIMAL =
            Pattern.compile("[+-]?0x(?:[\\da-f]++\\.?[\\da-f]*+|\\.[\\da-f]++)(p[+-]?\\d++)?");

    /** The forms with a hash are those of older Microsoft libraries. */
    private static final Pattern INFINITY = Pattern.compile("[+-]?(?:inf|infinity|1\\.#inf0*(?:e\\+0+)?)");

    private static final Pattern NAN =
            Pattern.compile("[+-]?(?:nan[qs]?(?:\\(\\w*\\))?|1\\.#(?:ind|[qs]nan)0*(?:e\\+0+)?)");

    private NumberParser() {}

    /** Returns a word's value, or throws {@link NumberFormatException}. */
    public static double parse(String word) {
        if (isPlain(word)) {
            return Double.parseDouble(word);
        }
        String text = word.toLowerCase(Locale.ROOT).replace('\u2212', '-');
        Matcher decimal = DECIMAL.matcher(text);
        if (decimal.matches()) {
            String exponent = decimal.group(2) != null ? decimal.group(2) : decimal.group(3);
            return Double.parseDouble(decimal.group(1) + (exponent == null ? "" : "e" + exponent));
        }
        Matcher hexadecimal = HEXADECIMAL.matcher(text);
        if (hexadecimal.matches()) {
            return Double.parseDouble(hexadecimal.group(1) == null ? text + "p0" : text);
        } else if (INFINITY.matcher(text).matches()) {
            return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        } else if (NAN.matcher(text).matches()) {
            return Double.NaN;
        }
        throw new NumberFormatException(word);
    }

    public static boolean isNumber(String word) {
        try {
            parse(word);
            return true;
        } catch (NumberFormatException _) {
            return false;
        }
    }

    /** Tells whether a word has only digits, points and an ordinary exponent, so that Java can parse it directly. */
    private static boolean isPlain(String word) {
        boolean signAllowed = true;
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            boolean exponent = c == 'e' || c == 'E';
            if (!((c >= '0' && c <= '9') || c == '.' || exponent || (signAllowed && (c == '-' || c == '+')))) {
                return false;
            }
            signAllowed = exponent;
        }
        return true;
    }
}
