package dev.texel.ops.colour;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Int4;
import dev.texel.ops.filter.AlphaChannel;
import dev.texel.ops.filter.Precision;
import dev.texel.ops.filter.Rounding;
import java.util.stream.IntStream;

/** Changes of what a picture's alpha does to its colours. */
public final class Compositing {
    private Compositing() {}

    /** Returns the change to another kind of alpha. To or from none, only the header changes. */
    public static Recolouring withAlpha(Header source, Alpha wanted) {
        Header result = source.withAlpha(wanted);
        if (!changesNumbers(source.alpha(), wanted)) {
            return Recolouring.none(result);
        }
        int last = source.format().channels() - 1;
        double opaque = source.format().component().opaque();
        AlphaChannel alpha = AlphaChannel.stored(source.format(), wanted);
        return new Recolouring("alpha", result, pixel -> {
            double opacity = pixel.get(last) / opaque;
            return alpha.mapped(
                    pixel,
                    colour -> opacity == 0 ? 0 : wanted == Alpha.STRAIGHT ? colour / opacity : colour * opacity,
                    same -> same);
        });
    }

    /** Returns the same for a result that is stored at once, and may therefore come rounded. */
    public static Recolouring storedWithAlpha(Header source, Alpha wanted) {
        Component type = source.format().component();
        return changesNumbers(source.alpha(), wanted) && isSmallAndUnsigned(type)
                ? new Recolouring(
                        "alpha",
                        source.withAlpha(wanted),
                        inIntegers(AlphaChannel.stored(source.format(), wanted), wanted, (int) type.opaque()))
                : withAlpha(source, wanted);
    }

    private static boolean changesNumbers(Alpha from, Alpha to) {
        return from != to && from != Alpha.NONE && to != Alpha.NONE;
    }

    /** Returns the change that lays a picture with alpha over a colour, and drops the alpha. */
    public static Recolouring over(Header source, Double4 background) {
        Format format = source.format();
        int last = format.channels() - 1;
        double opaque = format.component().opaque();
        Alpha alpha = source.alpha();
        Header result = source.withFormat(new Format(format.component(), last));
        Int4 whole = Precision.asInts(background);
        if (isSmallAndUnsigned(format.component())
                && IntStream.range(0, last)
                        .allMatch(i -> Math.clamp(whole.get(i), 0, (int) opaque) == background.get(i))) {
            return new Recolouring(
                    "over", result, overInIntegers(AlphaChannel.stored(format, alpha), alpha, whole, (int) opaque));
        }
        return new Recolouring("over", result, pixel -> {
            double cover = Math.min(Math.max(pixel.get(last) / opaque, 0), 1);
            Double4 own = alpha != Alpha.STRAIGHT ? pixel : cover == 0 ? Double4.ZERO : pixel.times(cover);
            return own.plus(background.times(1 - cover));
        });
    }

    /** These need no doubles, which are slow on most GPUs. */
    private static boolean isSmallAndUnsigned(Component type) {
        return type == Component.UINT8 || type == Component.UINT16;
    }

    private static ColourTransform inIntegers(AlphaChannel channel, Alpha wanted, int opaque) {
        return pixel -> {
            int opacity = (int) channel.opacity(pixel);
            return channel.mapped(
                    pixel,
                    colour -> wanted == Alpha.STRAIGHT
                            ? rounded((long) Math.min((int) colour, opacity) * opaque, Math.max(opacity, 1))
                            : rounded((long) (int) colour * opacity, opaque),
                    same -> (float) same);
        };
    }

    private static ColourTransform overInIntegers(AlphaChannel channel, Alpha alpha, Int4 background, int opaque) {
        return pixel -> {
            int opacity = (int) channel.opacity(pixel);
            long own = alpha == Alpha.STRAIGHT ? opacity : opaque;
            long behind = (long) opaque - opacity;
            return new Double4(
                    rounded(own * (int) pixel.x() + behind * background.x(), opaque),
                    rounded(own * (int) pixel.y() + behind * background.y(), opaque),
                    rounded(own * (int) pixel.z() + behind * background.z(), opaque),
                    0);
        };
    }

    /** Returns a quotient that the compiler knows to fit a float, so that it need not store a double. */
    private static double rounded(long dividend, int divisor) {
        return (float) Rounding.quotient(dividend, (long) divisor);
    }
}
