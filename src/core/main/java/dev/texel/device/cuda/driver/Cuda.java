package dev.texel.device.cuda.driver;

import static dev.texel.device.cuda.driver.CudaConstants.CUDA_SUCCESS;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.device.DeviceException;
import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;

/**
 * The driver's library, loaded and initialized.
 *
 * <p>Its functions take only integers and pointers. On the 64-bit systems that have CUDA, each of those fills one
 * register or stack slot, and a function does not notice surplus arguments. So two handles serve all of the
 * functions, where one for each signature would slow every start.
 */
public final class Cuda {
    /** CUDA 11.4, which Jetsons ship. */
    private static final int OLDEST_VERSION = 11_040;

    private static final int FIRST_WITH_SEAMLESS_CUBEMAPS = 11_060;

    private static final int FEW = 4;
    private static final int MANY = CudaFunction.LAUNCH_KERNEL.parameters;
    private static final MethodHandle WITH_FEW = caller(FEW);
    private static final MethodHandle WITH_MANY = caller(MANY);

    private final Map<CudaFunction, MemorySegment> functions = new EnumMap<>(CudaFunction.class);
    private final int version;

    /** Throws a {@link DeviceException} with a one-line cause if the driver is old or broken. */
    public Cuda(NativeLibrary library) {
        List.of(CudaFunction.DRIVER_GET_VERSION, CudaFunction.GET_ERROR_NAME, CudaFunction.GET_ERROR_STRING)
                .forEach(call -> link(library, call));
        version = (int) result(out -> check(CudaFunction.DRIVER_GET_VERSION, out, 0, 0));
        if (version < OLDEST_VERSION) {
            throw new DeviceException(
                    "the driver is for CUDA %s, and %s (driver 470) is the oldest that serves: update it"
                            .formatted(release(version), release(OLDEST_VERSION)));
        }
        for (CudaFunction call : CudaFunction.values()) {
            link(library, call);
        }
        check(CudaFunction.INIT, 0, 0, 0);
    }

    private static MethodHandle caller(int parameters) {
        return NativeLibrary.caller(FunctionDescriptor.of(
                JAVA_INT, Collections.nCopies(parameters, JAVA_LONG).toArray(MemoryLayout[]::new)));
    }

    private void link(NativeLibrary library, CudaFunction call) {
        functions.put(call, library.address(call.symbol));
    }

    public boolean hasSeamlessCubemaps() {
        return version >= FIRST_WITH_SEAMLESS_CUBEMAPS;
    }

    /** Returns the newest release of CUDA that the driver serves, such as 13.0. */
    String release() {
        return release(version);
    }

    private static String release(int version) {
        return version / 1000 + "." + version % 1000 / 10;
    }

    /** Returns what a call writes to the address that it is given. */
    public static long result(LongConsumer call) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(JAVA_LONG);
            call.accept(out.address());
            return out.get(JAVA_LONG, 0);
        }
    }

    /** Calls a function of at most four parameters, and returns its status. It allocates nothing. */
    int status(CudaFunction call, long a, long b, long c, long d) {
        try {
            return (int) WITH_FEW.invokeExact(address(call), a, b, c, d);
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    /** Calls any function, and returns its status. It allocates nothing for a launch. */
    int status(CudaFunction call, long[] arguments) {
        long[] a = arguments.length == MANY ? arguments : Arrays.copyOf(arguments, MANY);
        try {
            return (int) WITH_MANY.invokeExact(
                    address(call), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10]);
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    private MemorySegment address(CudaFunction call) {
        return Objects.requireNonNull(functions.get(call));
    }

    /** Calls a function that needs no context, and throws if it fails. */
    public void check(CudaFunction call, long a, long b, long c) {
        require(call, status(call, a, b, c, 0));
    }

    void require(CudaFunction call, int status) {
        if (status != CUDA_SUCCESS) {
            throw new DeviceException(describe(call, status));
        }
    }

    public String describe(CudaFunction call, int status) {
        return "%s failed with %s (%s)"
                .formatted(
                        call.symbol,
                        text(CudaFunction.GET_ERROR_NAME, status, "error " + status),
                        text(CudaFunction.GET_ERROR_STRING, status, "unknown to the driver"));
    }

    private String text(CudaFunction call, int status, String otherwise) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(ADDRESS);
            boolean known = status(call, status, out.address(), 0, 0) == CUDA_SUCCESS && out.get(JAVA_LONG, 0) != 0;
            return known ? NativeLibrary.text(out.get(ADDRESS, 0)) : otherwise;
        }
    }
}
