package dev.texel.device.guest;

import dev.texel.data.Size;
import dev.texel.device.reference.NamedElements;
import dev.texel.device.verify.Comparison;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;

/** An image or array that a task has written, whose channels are compared one by one. */
record ForeignOutput(Object object, ForeignData data, Function<ForeignData, OptionalDouble> bounds)
        implements Comparison.Subject, NamedElements {

    ForeignOutput(Object object, ForeignData data) {
        this(object, data, _ -> OptionalDouble.empty());
    }

    /** A bound of 0 asks for the same bits, so it does not allow a zero of the other sign. */
    @Override
    public OptionalDouble bound() {
        return bounds.apply(data).stream().filter(bound -> bound > 0).findFirst();
    }

    @Override
    public String explain(Comparison.Differences differences) {
        Comparison.Mismatch shown = Objects.requireNonNullElse(differences.firstBeyondBound(), differences.first());
        return shown.describe(nameOf(shown.element()));
    }

    @Override
    public String nameOf(long number) {
        return position(number) + " of the " + object.getClass().getSimpleName();
    }

    private String position(long number) {
        Size size = data.size();
        if (size == null) {
            return "element " + number;
        }
        long pixel = number / data.format().channels();
        long row = pixel / size.width();
        String z = size.dimensions() == 3 ? ", " + row / size.height() : "";
        return "channel %d at (%d, %d%s)"
                .formatted(number % data.format().channels(), pixel % size.width(), row % size.height(), z);
    }
}
