package dev.texel.zarr.ome;

import java.util.Map;
import java.util.Optional;

/** OME's names of units. */
public final class Units {
    private static final Map<String, String> SYMBOLS = Map.of(
            "picometer",
            "pm",
            "angstrom",
            "Å",
            "nanometer",
            "nm",
            "micrometer",
            "µm",
            "millimeter",
            "mm",
            "centimeter",
            "cm",
            "inch",
            "inch",
            "meter",
            "m");

    private static final Map<String, Double> SECONDS = Map.ofEntries(
            Map.entry("femtosecond", 1e-15),
            Map.entry("picosecond", 1e-12),
            Map.entry("nanosecond", 1e-9),
            Map.entry("microsecond", 1e-6),
            Map.entry("millisecond", 1e-3),
            Map.entry("ms", 1e-3),
            Map.entry("centisecond", 1e-2),
            Map.entry("decisecond", 1e-1),
            Map.entry("second", 1.0),
            Map.entry("s", 1.0),
            Map.entry("minute", 60.0),
            Map.entry("hour", 3600.0),
            Map.entry("day", 86_400.0));

    private Units() {}

    /** Returns a length as {@link Geometry} spells it. */
    static String symbol(String name) {
        return SYMBOLS.getOrDefault(name, name);
    }

    /** Returns OME's name of a length, if it has one. */
    public static Optional<String> name(String symbol) {
        return SYMBOLS.keySet().stream()
                .filter(name -> symbol(name).equals(symbol))
                .findFirst();
    }

    static Optional<Double> seconds(String name) {
        return Optional.ofNullable(SECONDS.get(name));
    }
}
