package dev.texel.io.spi;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import java.util.Arrays;

/** Something that a header may say, and a kind of file may be unable to. */
public enum HeaderPart {
    /** Which dimension each axis is. */
    AXES("the meaning of the axes"),
    CHANNEL_NAMES("the names of the channels"),
    /** The names along any other dimension. */
    FRAME_NAMES("the names of the images"),
    /** The geometry's spacing and unit. */
    SPACING("the pixel size"),
    /** The geometry's origin and direction, where they were measured. */
    PLACEMENT("the origin and direction"),
    TIME_STEP("the time step"),
    /** That the last channel is opacity. */
    ALPHA("the meaning of alpha"),
    /** A white that is not the type's. */
    WHITE("the value of white"),
    CALIBRATION("the calibration of values"),
    PALETTE("the palette"),
    LABELS("that the numbers are labels"),
    INVERSION("that 0 is white"),
    PROFILE("the colour profile");

    private final String words;

    HeaderPart(String words) {
        this.words = words;
    }

    /** Tells whether a header says anything of this. */
    public boolean isIn(Header header) {
        return switch (this) {
            case AXES -> header.frames() > 1;
            case CHANNEL_NAMES -> !header.names(Dimension.CHANNEL).isEmpty();
            case FRAME_NAMES ->
                Arrays.stream(Dimension.values())
                        .anyMatch(axis ->
                                axis != Dimension.CHANNEL && !header.names(axis).isEmpty());
            case SPACING -> header.geometry().isPresent();
            case PLACEMENT ->
                header.geometry()
                        .filter(it -> it.world() != Geometry.World.IMAGE)
                        .isPresent();
            case TIME_STEP -> header.timeStep().isPresent();
            case ALPHA -> header.alpha() != Alpha.NONE;
            case WHITE ->
                header.white().isPresent()
                        && !header.white().equals(header.format().component().white());
            case CALIBRATION -> !header.calibration().equals(Calibration.NONE);
            case PALETTE -> !header.palettes().isEmpty();
            case LABELS -> header.holdsLabels();
            case INVERSION -> header.isInverted();
            case PROFILE -> header.profile().isPresent();
        };
    }

    @Override
    public String toString() {
        return words;
    }
}
