package dev.texel.ops.warp;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.ops.Border;
import dev.texel.ops.Resampling;
import java.util.Objects;
import java.util.Optional;

/**
 * How a warp reads its source.
 *
 * @param filter if it is empty, the filter is chosen by how much the warp shrinks
 * @param borderIsNamed whether the user chose the border, which no default then replaces
 * @param fill in values, which are the stored numbers unless those are calibrated
 * @param type that of the result, if it is not the source's
 */
public record WarpOptions(
        Optional<Resampling> filter,
        Border border,
        boolean borderIsNamed,
        Double4 fill,
        Alpha alpha,
        boolean linearLight,
        Optional<Component> type) {
    public WarpOptions {
        Objects.requireNonNull(border, "border");
        Objects.requireNonNull(fill, "fill");
        Objects.requireNonNull(alpha, "alpha");
    }

    public static WarpOptions of(Header source) {
        Optional<Resampling> filter = source.holdsLabels() ? Optional.of(Resampling.NEAREST) : Optional.empty();
        return new WarpOptions(filter, Border.CONSTANT, false, Double4.ZERO, source.alpha(), false, Optional.empty());
    }

    public WarpOptions withFilter(Resampling other) {
        return new WarpOptions(Optional.of(other), border, borderIsNamed, fill, alpha, linearLight, type);
    }

    public WarpOptions byDefault(Resampling other) {
        return filter.isPresent() ? this : withFilter(other);
    }

    public WarpOptions withBorder(Border other) {
        return new WarpOptions(filter, other, true, fill, alpha, linearLight, type);
    }

    public WarpOptions byDefault(Border other) {
        return borderIsNamed ? this : new WarpOptions(filter, other, false, fill, alpha, linearLight, type);
    }

    public WarpOptions withFill(Double4 other) {
        return new WarpOptions(filter, border, borderIsNamed, other, alpha, linearLight, type)
                .byDefault(Border.CONSTANT);
    }

    public WarpOptions withAlpha(Alpha other) {
        return new WarpOptions(filter, border, borderIsNamed, fill, other, linearLight, type);
    }

    public WarpOptions inLinearLight() {
        return new WarpOptions(filter, border, borderIsNamed, fill, alpha, true, type);
    }

    public WarpOptions withType(Component other) {
        return new WarpOptions(filter, border, borderIsNamed, fill, alpha, linearLight, Optional.of(other));
    }
}
