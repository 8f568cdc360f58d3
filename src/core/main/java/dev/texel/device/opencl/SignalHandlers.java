package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Gives the JVM back its signal handlers. PoCL and the LLVM inside drivers install their own when they start, after
 * which Java's division by zero no longer throws, and a null check can kill the process.
 */
final class SignalHandlers {
    private static final int SIGNALS = 32;

    /** Larger than any system's {@code struct sigaction}, of which only the first field, the handler, is read. */
    private static final int ACTION_BYTES = 256;

    private static final long DEFAULT_HANDLER = 0;
    private static final MethodHandle CALLER =
            NativeLibrary.caller(FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, ADDRESS));

    /** Empty on Windows, which has no such function. */
    private static final Optional<MemorySegment> SIGACTION =
            Linker.nativeLinker().defaultLookup().find("sigaction");

    private static final MethodHandle DLADDR_CALLER =
            NativeLibrary.caller(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, ADDRESS));
    private static final Optional<MemorySegment> DLADDR =
            Linker.nativeLinker().defaultLookup().find("dladdr");

    private SignalHandlers() {}

    /** Runs some calls to a driver, and then puts back each handler that they replaced. */
    static <T> T keptThrough(Supplier<T> calls) {
        if (SIGACTION.isEmpty()) {
            return calls.get();
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment[] before = new MemorySegment[SIGNALS];
            for (int signal = 1; signal < SIGNALS; signal++) {
                before[signal] = action(signal, arena);
            }
            try {
                return calls.get();
            } finally {
                for (int signal = 1; signal < SIGNALS; signal++) {
                    restore(signal, before[signal], arena);
                }
            }
        }
    }

    /**
     * If another runtime started the driver, the earlier handler may be LLVM's, which gives way to the JVM's at its first
     * signal. Put back after that, it would leave the next signal with no handler at all.
     */
    private static void restore(int signal, MemorySegment action, Arena arena) {
        long before = action.get(JAVA_LONG, 0);
        long now = action(signal, arena).get(JAVA_LONG, 0);
        if (before != DEFAULT_HANDLER && before != now && !isInJvm(now, arena)) {
            sigaction(signal, action, NULL);
        }
    }

    private static boolean isInJvm(long function, Arena arena) {
        // A Dl_info is four pointers, of which the first is the library's path.
        MemorySegment info = arena.allocate(ADDRESS, 4);
        try {
            return DLADDR.isPresent()
                    && (int) DLADDR_CALLER.invokeExact(DLADDR.orElseThrow(), function, info) != 0
                    && NativeLibrary.text(info.get(ADDRESS, 0)).endsWith(System.mapLibraryName("jvm"));
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    static MemorySegment action(int signal, Arena arena) {
        MemorySegment action = arena.allocate(ACTION_BYTES, Long.BYTES);
        sigaction(signal, NULL, action);
        return action;
    }

    /** It fails only for a signal that cannot have a handler, which then reads as having the default one. */
    static void sigaction(int signal, MemorySegment wanted, MemorySegment old) {
        try {
            int _ = (int) CALLER.invokeExact(SIGACTION.orElseThrow(), signal, wanted, old);
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }
}
