package dev.texel.ops.warp;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.ops.Border;
import dev.texel.ops.Resampling;
import java.util.Objects;

/** How a warp reads its source. */
public record WarpOptions(Resampling filter, Border border, Double4 fill, Alpha alpha) {
    public static final WarpOptions DEFAULT =
            new WarpOptions(Resampling.LINEAR, Border.CONSTANT, Double4.ZERO, Alpha.NONE);

    public WarpOptions {
        Objects.requireNonNull(filter, "filter");
        Objects.requireNonNull(border, "border");
        Objects.requireNonNull(fill, "fill");
        Objects.requireNonNull(alpha, "alpha");
    }
}
