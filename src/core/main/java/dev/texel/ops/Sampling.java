package dev.texel.ops;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import java.util.Objects;

/** How a warp reads its source. */
record Sampling(Resampling filter, Border border, Double4 fill, Alpha alpha) {
    static final Sampling DEFAULT = new Sampling(Resampling.LINEAR, Border.CONSTANT, Double4.ZERO, Alpha.NONE);

    Sampling {
        Objects.requireNonNull(filter, "filter");
        Objects.requireNonNull(border, "border");
        Objects.requireNonNull(fill, "fill");
        Objects.requireNonNull(alpha, "alpha");
    }
}
