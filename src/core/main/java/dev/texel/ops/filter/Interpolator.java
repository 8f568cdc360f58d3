package dev.texel.ops.filter;

import dev.texel.data.Component;
import dev.texel.data.Double4;

/** The precise and cubic filters, for every format and border. They blend along x, then y, then z. */
public sealed interface Interpolator extends Place.Filter permits SeparableFilter, IntegerFilter {
    static Interpolator of(BorderedImage input, FilterFunction.PerAxis functions, AlphaChannel alphaChannel) {
        Component component = input.image().format().component();
        if (component.isScaled()) {
            return new IntegerFilter(input, functions, alphaChannel);
        }
        return Precision.of(component) == Precision.SINGLE
                ? new SeparableFilter<>(input, functions, Stencils.SINGLE, Precision.SINGLE, alphaChannel)
                : new SeparableFilter<>(input, functions, Stencils.DOUBLE, Precision.DOUBLE, alphaChannel);
    }

    BorderedImage input();

    AlphaChannel alphaChannel();

    Precision precision();

    /** Returns the blend before its colour is divided by its opacity. */
    Double4 premultiplied(Place place);

    @Override
    default Double4 at(Place place) {
        return alphaChannel().restore(premultiplied(place), precision());
    }
}
