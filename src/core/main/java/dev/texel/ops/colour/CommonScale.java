package dev.texel.ops.colour;

import dev.texel.data.Calibration;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Source;
import java.util.List;
import java.util.stream.Stream;

/** Brings sources to numbers that can be added or compared. */
public final class CommonScale {
    private CommonScale() {}

    /** Returns colours for indices, values if any source is calibrated, and plain pictures if only some are inverted. Labels become mere numbers. */
    public static List<Source> values(List<? extends Source> sources) {
        boolean calibrated =
                sources.stream().anyMatch(it -> !it.header().calibration().equals(Calibration.NONE));
        boolean allInverted = sources.stream().allMatch(it -> it.header().isInverted());
        return sources.stream()
                .map(PaletteLookUp::blendable)
                .map(it -> it.header().holdsLabels()
                        ? Recolouring.none(it.header().withLabels(false)).then(it)
                        : it)
                .map(it -> it.header().isInverted() && !allInverted
                        ? FormatConversion.inverting(it.header()).then(it)
                        : it)
                .map(it -> calibrated
                        ? FormatConversion.toFloats(it.header(), Component.FLOAT32)
                                .applyTo(it)
                        : it)
                .toList();
    }

    /** Returns the first source's header, with the guards of them all. */
    public static Header header(List<Source> sources) {
        Header first = sources.getFirst().header();
        Stream<Metadata> others = sources.stream()
                .flatMap(it -> it.header().metadata().stream())
                .filter(entry -> entry.role() == Metadata.Role.GUARD);
        return first.withMetadata(
                Stream.concat(first.metadata().stream(), others).distinct().toList());
    }

    /** Tells whether two datasets have the same size, and the same length along each dimension. */
    public static boolean haveOneShape(Header one, Header other) {
        return one.size().equals(other.size())
                && Stream.of(Dimension.values()).allMatch(axis -> one.length(axis) == other.length(axis));
    }
}
