package dev.texel.io.nifti;

import dev.texel.data.Component;
import dev.texel.data.Format;
import java.util.Arrays;
import java.util.Optional;

/** The types of voxel that an image can hold, with the standard's codes. */
enum NiftiType {
    UINT8(2, Component.UINT8, 1),
    INT16(4, Component.INT16, 1),
    INT32(8, Component.INT32, 1),
    FLOAT32(16, Component.FLOAT32, 1),
    FLOAT64(64, Component.FLOAT64, 1),
    RGB24(128, Component.UINT8, 3),
    INT8(256, Component.INT8, 1),
    UINT16(512, Component.UINT16, 1),
    UINT32(768, Component.UINT32, 1),
    INT64(1024, Component.INT64, 1),
    UINT64(1280, Component.INT64, 1),
    RGBA32(2304, Component.UINT8, 4);

    final int code;
    final Component component;
    final int channels;

    NiftiType(int code, Component component, int channels) {
        this.code = code;
        this.component = component;
        this.channels = channels;
    }

    static Optional<NiftiType> withCode(int code) {
        return Arrays.stream(values()).filter(type -> type.code == code).findFirst();
    }

    /** Returns the type of a whole pixel or, if there is none, that of one channel. */
    static Optional<NiftiType> of(Format format) {
        return Arrays.stream(values())
                .filter(type -> type.component == format.component())
                .filter(type -> type.channels == 1 || type.channels == format.channels())
                .reduce((one, other) -> other.channels > one.channels ? other : one);
    }

    boolean isColour() {
        return channels > 1;
    }
}
