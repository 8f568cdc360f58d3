package dev.texel.device.cuda;

import dev.texel.device.Availability;
import dev.texel.device.cuda.driver.Gpu;

/** What is known of whether a GPU's texture unit gives the model's bits. */
enum TextureUnit {
    /** It is of the architecture that the model was measured on. */
    MEASURED(""),
    AGREES("; its texture unit gave the recorded bits"),
    DIFFERS("; its texture unit differs from the recordings, so the model is compiled in its place"),
    UNCHECKABLE("; its texture unit could not be checked, so the model is compiled in its place"),
    /** The user has turned the check off. */
    UNCHECKED("; its texture unit is not checked");

    private final String remark;

    TextureUnit(String remark) {
        this.remark = remark;
    }

    boolean isUsed() {
        return this != DIFFERS && this != UNCHECKABLE;
    }

    Availability.Present describe(Gpu gpu) {
        Availability.Present plain = gpu.info();
        return new Availability.Present(plain.name(), plain.description() + remark, plain.limits());
    }
}
