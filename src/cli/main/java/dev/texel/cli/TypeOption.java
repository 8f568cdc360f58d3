package dev.texel.cli;

import dev.texel.data.Component;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.Colours;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that gives an operation's result another type. */
final class TypeOption {
    static final String NAMES = "uint8, int8, uint16, int16, uint32, int32, int64, float16, float32 or float64";

    @Option(
            names = "--type",
            paramLabel = "NAME",
            order = 15,
            description = "The result's type, with the values unscaled: " + NAMES + ".")
    @Nullable
    Component type;

    boolean isGiven() {
        return type != null;
    }

    /**
     * Returns an operation in the type that was asked for, and has a sum or a new type checked for clipping.
     *
     * @param terms how many of the input's values are added up in one of the result, or 1 if they are averaged
     */
    Source apply(Source usual, Function<Component, Source> inType, Header input, long terms, ResultFile file) {
        Source result = type == null ? usual : inType.apply(type);
        Component chosen = result.header().format().component();
        if (type != null && file.appliesCalibration(result)) {
            // Stored numbers would be rounded and clipped before they became values.
            Component floats =
                    Colours.applyCalibration(result).header().format().component();
            return file.narrow(inType.apply(floats), chosen);
        }
        if (terms > 1 || chosen != usual.header().format().component()) {
            file.check(ClippingCheck.ofOperation(inType.apply(Component.FLOAT64), input, terms, chosen));
        }
        return result;
    }
}
