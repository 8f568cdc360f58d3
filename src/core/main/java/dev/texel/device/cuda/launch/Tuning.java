package dev.texel.device.cuda.launch;

import dev.texel.device.spi.DeviceSettings;

/** When a kernel tries other tiles, each of which must be compiled. */
public enum Tuning {
    /** Once it has run for as long as that takes. */
    AUTO,
    /** With no wait, as suits a benchmark. */
    EAGER;

    public static Tuning of(DeviceSettings settings) {
        String when = settings.get(DeviceSettings.Key.CUDA_TUNING).orElse("auto");
        return switch (when) {
            case "auto" -> AUTO;
            case "eager" -> EAGER;
            default ->
                throw new IllegalArgumentException(
                        "%s is \"%s\": give auto or eager".formatted(DeviceSettings.Key.CUDA_TUNING.property(), when));
        };
    }
}
