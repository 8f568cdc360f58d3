package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Image;
import dev.texel.io.Picture;

/** Changes, in place and on the host, what a picture's alpha does to its colours. Few pictures need it. */
final class Transparency {
    private Transparency() {}

    /** Gives a channel's new stored number. Opacity runs from 0 to 1. */
    private interface Rule {
        double colour(int channel, double stored, double opacity);
    }

    /** Divides premultiplied colours by their opacity. */
    static Picture straighten(Picture picture) {
        if (picture.alpha() != Alpha.PREMULTIPLIED) {
            return picture;
        }
        apply(picture.image(), (_, stored, opacity) -> opacity == 0 ? 0 : stored / opacity);
        return picture.withAlpha(Alpha.STRAIGHT);
    }

    /** Lays the colours over a background, so that dropping alpha does not reveal the colours of transparent pixels. */
    static void flatten(Picture picture, Double4 background) {
        boolean straight = picture.alpha() == Alpha.STRAIGHT;
        apply(picture.image(), (channel, stored, opacity) -> {
            double cover = Math.clamp(opacity, 0.0, 1.0);
            double own = !straight ? stored : cover == 0 ? 0 : cover * stored;
            return own + (1 - cover) * background.get(channel);
        });
    }

    private static void apply(Image image, Rule rule) {
        int alpha = image.format().channels() - 1;
        double opaque = image.format().component().opaque();
        HostPixels.replace(
                image,
                (pixel, channel) -> channel == alpha
                        ? pixel.get(alpha)
                        : rule.colour(channel, pixel.get(channel), pixel.get(alpha) / opaque));
    }
}
