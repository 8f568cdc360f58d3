package dev.texel.ops.colour;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.ops.filter.AlphaChannel;

/** Changes of what a picture's alpha does to its colours. */
public final class Compositing {
    private Compositing() {}

    /** Returns the change to another kind of alpha. To or from none, only the header changes. */
    public static Recolouring withAlpha(Header source, Alpha wanted) {
        Header result = source.withAlpha(wanted);
        if (source.alpha() == wanted || source.alpha() == Alpha.NONE || wanted == Alpha.NONE) {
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

    /** Returns the change that lays a picture with alpha over a colour, and drops the alpha. */
    public static Recolouring over(Header source, Double4 background) {
        Format format = source.format();
        int last = format.channels() - 1;
        double opaque = format.component().opaque();
        Alpha alpha = source.alpha();
        return new Recolouring("over", source.withFormat(new Format(format.component(), last)), pixel -> {
            double cover = Math.min(Math.max(pixel.get(last) / opaque, 0), 1);
            Double4 own = alpha != Alpha.STRAIGHT ? pixel : cover == 0 ? Double4.ZERO : pixel.times(cover);
            return own.plus(background.times(1 - cover));
        });
    }
}
