package dev.texel.device.spi;

/**
 * The limit that a GPU which drives a display sets on the time of one launch.
 *
 * @param millis the limit, or 0 if there is none
 * @param processors how many multiprocessors, or compute units, the GPU has
 */
public record Watchdog(int millis, long processors) {
    /** Drivers say only whether there is a limit. This is Windows' default, and the shortest that is common. */
    private static final int USUAL_MILLIS = 2000;

    /** A part aims far below the limit, since the next one may be slower, and so that the display stays responsive. */
    private static final double MARGIN = 20;

    /** Returns the limit that the settings give, or else the usual one if the device is thought to have any. */
    public static Watchdog of(DeviceSettings settings, boolean expected, long processors) {
        String text = settings.get(DeviceSettings.Key.WATCHDOG).orElse("");
        if (!text.matches("|off|[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException("%s is \"%s\": give a number of milliseconds, such as 2000, or off"
                    .formatted(DeviceSettings.Key.WATCHDOG.property(), text));
        }
        int millis = switch (text) {
            case "" -> expected ? USUAL_MILLIS : 0;
            case "off" -> 0;
            default -> Integer.parseInt(text);
        };
        return new Watchdog(millis, Math.max(processors, 1));
    }

    public boolean exists() {
        return millis > 0;
    }

    /** Returns how long one part of a launch should take. */
    double partNanos() {
        return millis * 1e6 / MARGIN;
    }
}
