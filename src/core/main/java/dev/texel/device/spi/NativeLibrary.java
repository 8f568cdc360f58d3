package dev.texel.device.spi;

import dev.texel.device.DeviceException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Locale;

/** A driver's shared library. It stays loaded for good, since drivers start threads that outlive any unloading. */
@SuppressWarnings("restricted") // Calling native code is this class's job.
public final class NativeLibrary {
    private final String file;
    private final SymbolLookup symbols;

    /** The files in which each system keeps a library, to be tried in order. */
    public record Names(List<String> linux, List<String> windows, List<String> macOs) {
        /** Returns the files for a value of the property {@code os.name}. */
        public List<String> on(String system) {
            String name = system.toLowerCase(Locale.ROOT);
            return name.startsWith("windows") ? windows : name.startsWith("mac") ? macOs : linux;
        }

        /** Returns the files for this system. */
        public List<String> here() {
            return on(System.getProperty("os.name", ""));
        }
    }

    private NativeLibrary(String file, SymbolLookup symbols) {
        this.file = file;
        this.symbols = symbols;
    }

    /**
     * Loads the first of some files that will load, or throws a {@link DeviceException} with a one-line cause.
     *
     * @param what completes "install ...", such as "NVIDIA's driver"
     */
    public static NativeLibrary open(String what, List<String> files) {
        for (String file : files) {
            try {
                return new NativeLibrary(file, SymbolLookup.libraryLookup(file, Arena.global()));
            } catch (IllegalArgumentException _) {
                // The next name may be the one that this machine has.
            } catch (IllegalCallerException denied) {
                Module module = NativeLibrary.class.getModule();
                String name = module.isNamed() ? module.getName() : "ALL-UNNAMED";
                throw new DeviceException(
                        "native access is denied: run java with --enable-native-access=" + name, denied);
            }
        }
        throw new DeviceException(
                files.isEmpty()
                        ? what + " does not exist for this system"
                        : "%s could not be loaded: install %s".formatted(String.join(" or ", files), what));
    }

    public boolean has(String function) {
        return symbols.find(function).isPresent();
    }

    /** Returns where a function is, or throws a {@link DeviceException} if the library lacks it. */
    public MemorySegment address(String function) {
        return symbols.find(function)
                .orElseThrow(() -> new DeviceException("%s has no %s: update the driver".formatted(file, function)));
    }

    /** Returns a handle that calls a function of this library. */
    public MethodHandle function(String name, FunctionDescriptor type) {
        return Linker.nativeLinker().downcallHandle(address(name), type);
    }

    /**
     * Returns a handle whose first argument is a function's {@link #address}. It needs no library, so it can be a
     * constant that the JIT inlines.
     */
    public static MethodHandle caller(FunctionDescriptor type) {
        return Linker.nativeLinker().downcallHandle(type);
    }

    /** Returns what a handle threw, for throwing again. A downcall throws nothing that is checked. */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }

    /** Returns the text that a C string's address points to. */
    public static String text(MemorySegment pointer) {
        return pointer.reinterpret(Integer.MAX_VALUE).getString(0);
    }

    /** Returns the memory that a driver has lent, which the caller must not use after giving it back. */
    public static MemorySegment borrow(long address, long bytes) {
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }
}
