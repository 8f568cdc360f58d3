package dev.texel.device.spi;

import dev.texel.device.Filtering;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a device is opened with. System properties and the environment only supply the defaults, here.
 *
 * <p>Values stay as the user wrote them, and each kind of device checks only its own. So a bad value for one kind
 * cannot keep another from opening.
 *
 * @param values the text of each setting that is set
 */
public record DeviceSettings(Filtering filtering, Map<Key, String> values) {
    /** The value of {@link Key#CACHE} that keeps nothing on disk. */
    public static final String CACHE_OFF = "off";

    /** A setting, with the system property that supplies its default. */
    public enum Key {
        /** The number of the {@code cpu} device's threads. */
        THREADS("texel.threads"),
        /** The code that it runs: {@code auto}, {@code scalar} or {@code vector}. */
        CPU_CODE("texel.cpu"),
        /** How long a kernel runs there as scalar code before vector code is made. */
        SCALAR_MILLIS("texel.cpu.scalarMillis"),
        /** The file to load as NVIDIA's driver. */
        CUDA_LIBRARY("texel.cuda.library"),
        /** One launch shape for every CUDA kernel. */
        CUDA_SHAPE("texel.cuda.shape"),
        /** When a CUDA kernel tries other tiles: {@code auto}, or {@code eager}, which does not wait until that pays. */
        CUDA_TUNING("texel.cuda.tuning"),
        /** Which CUDA GPUs have their texture units checked: {@code auto}, {@code always} or {@code never}. */
        CUDA_CHECK("texel.cuda.check"),
        /** How many milliseconds a GPU lets a launch take, or {@code off}. */
        WATCHDOG("texel.watchdog"),
        /** The one OpenCL library to load: a loader, or a vendor's own driver. */
        OPENCL_LIBRARY("texel.opencl.library"),
        /** One launch shape for every OpenCL kernel. */
        OPENCL_SHAPE("texel.opencl.shape"),
        /** What OpenCL devices are to be treated as lacking, such as {@code doubles,subnormals}. */
        OPENCL_WITHOUT("texel.opencl.without"),
        /** The directory of the {@link KernelCache}, or {@link #CACHE_OFF}. */
        CACHE("texel.cache");

        private final String property;

        Key(String property) {
            this.property = property;
        }

        /** Returns the name by which users know the setting. */
        public String property() {
            return property;
        }
    }

    public DeviceSettings {
        values = Map.copyOf(values);
    }

    /** Returns what this JVM's system properties and environment ask for at this moment. */
    public static DeviceSettings defaults() {
        return from(System::getProperty, System::getenv);
    }

    static DeviceSettings from(
            Function<String, @Nullable String> properties, Function<String, @Nullable String> environment) {
        Map<Key, String> values = new EnumMap<>(Key.class);
        for (Key key : Key.values()) {
            String value = properties.apply(key.property);
            if (value != null) {
                values.put(key, value);
            }
        }
        String cache = firstSet(values.get(Key.CACHE), environment.apply("TEXEL_CACHE"));
        values.put(Key.CACHE, cache.isEmpty() ? usersCache(properties, environment) : cache);
        return new DeviceSettings(Filtering.NATIVE, values);
    }

    /** Returns Texel's folder in the user's cache directory, or {@link #CACHE_OFF} if the user has none. */
    private static String usersCache(
            Function<String, @Nullable String> properties, Function<String, @Nullable String> environment) {
        String system = firstSet(properties.apply("os.name")).toLowerCase(Locale.ROOT);
        String home = firstSet(properties.apply("user.home"));
        String variable = system.startsWith("windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME";
        String usual = home + (system.startsWith("mac") ? "/Library/Caches" : "/.cache");
        try {
            Path caches = Path.of(firstSet(environment.apply(variable), usual));
            // The JVM gives "?" as the home of a user who has none, and that is a relative path.
            return caches.isAbsolute() ? caches.resolve("texel").toString() : CACHE_OFF;
        } catch (InvalidPathException _) {
            return CACHE_OFF;
        }
    }

    private static String firstSet(@Nullable String... choices) {
        for (String choice : choices) {
            if (choice != null && !choice.isEmpty()) {
                return choice;
            }
        }
        return "";
    }

    /** Tells whether a device may filter by itself, given whether that is known to give the model's bits. */
    public boolean allowsOwnFilter(boolean matchesModel) {
        return filtering == Filtering.NATIVE || (filtering == Filtering.REPRODUCIBLE && matchesModel);
    }

    public Optional<String> get(Key key) {
        return Optional.ofNullable(values.get(key));
    }

    public DeviceSettings with(Key key, String value) {
        Map<Key, String> changed = new EnumMap<>(Key.class);
        changed.putAll(values);
        changed.put(key, value);
        return new DeviceSettings(filtering, changed);
    }

    public DeviceSettings with(Filtering other) {
        return new DeviceSettings(other, values);
    }
}
