package dev.texel.device.spi;

import org.jspecify.annotations.Nullable;

/** Takes every step of a clean-up even if some fail, and then throws the first failure. */
public final class Teardown {
    private @Nullable RuntimeException first;

    public void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            if (first == null) {
                first = e;
            } else {
                first.addSuppressed(e);
            }
        }
    }

    public void finish() {
        if (first != null) {
            throw first;
        }
    }
}
