package dev.texel.data;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What a dataset's numbers mean. {@link Header} documents each part. */
record Meaning(
        Alpha alpha,
        OptionalDouble white,
        Calibration calibration,
        List<Palette> palettes,
        boolean inverted,
        boolean labels,
        Optional<ByteBuffer> profile) {

    /** Returns the meaning that numbers of a type have if nothing else is said. */
    static Meaning of(Component type) {
        return new Meaning(Alpha.NONE, type.white(), Calibration.NONE, List.of(), false, false, Optional.empty());
    }

    Meaning withAlpha(Alpha other) {
        return new Meaning(other, white, calibration, palettes, inverted, labels, profile);
    }

    Meaning withWhite(OptionalDouble other) {
        return new Meaning(alpha, other, calibration, palettes, inverted, labels, profile);
    }

    Meaning withCalibration(Calibration other) {
        return new Meaning(alpha, white, other, palettes, inverted, labels, profile);
    }

    Meaning withPalettes(List<Palette> other) {
        return new Meaning(alpha, white, calibration, List.copyOf(other), inverted, labels, profile);
    }

    Meaning withInverted(boolean other) {
        return new Meaning(alpha, white, calibration, palettes, other, labels, profile);
    }

    Meaning withLabels(boolean other) {
        return new Meaning(alpha, white, calibration, palettes, inverted, other, profile);
    }

    Meaning withProfile(Optional<ByteBuffer> other) {
        return new Meaning(alpha, white, calibration, palettes, inverted, labels, other);
    }
}
