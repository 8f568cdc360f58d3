package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.device.DeviceException;
import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Calls into one implementation of OpenCL, and turns its error codes into exceptions. Arguments are boxed, which suits
 * all but the calls of a launch: {@link Commands} makes those.
 */
final class Api {
    private static final Map<OpenClFunction, MethodHandle> CALLERS = new ConcurrentHashMap<>();

    private final List<MemorySegment> addresses;

    private Api(Function<OpenClFunction, MemorySegment> resolver) {
        this.addresses = Stream.of(OpenClFunction.values()).map(resolver).toList();
    }

    /** Uses the functions that a library exports, as a loader does. */
    static Api exportedBy(NativeLibrary library) {
        return new Api(call -> library.address(call.symbol));
    }

    /** Uses a vendor's driver with no loader: each of its objects starts with a pointer to a table of its functions. */
    static Api dispatchedBy(MemorySegment platform) {
        long table = pointerAt(platform.address()).address();
        return new Api(call -> {
            MemorySegment function = pointerAt(table + call.slot * ADDRESS.byteSize());
            if (function.address() == 0) {
                throw new DeviceException("the OpenCL driver has no " + call.symbol + ": update it");
            }
            return function;
        });
    }

    private static MemorySegment pointerAt(long address) {
        return NativeLibrary.borrow(address, ADDRESS.byteSize()).get(ADDRESS, 0);
    }

    @SuppressWarnings("EnumOrdinal") // The list is made from the enum's values.
    MemorySegment address(OpenClFunction call) {
        return addresses.get(call.ordinal());
    }

    static void check(OpenClFunction call, int status) {
        if (status != 0) {
            throw new DeviceException(call.symbol + " failed with " + OpenClStatus.describe(status));
        }
    }

    void call(OpenClFunction call, Object... arguments) {
        check(call, attempt(call, arguments));
    }

    /** Returns the status of a call, for the caller to check. */
    int attempt(OpenClFunction call, Object... arguments) {
        return (int) invoke(call, address(call), arguments);
    }

    /** Calls a function that returns a new object. Its last argument, which takes the status, is supplied here. */
    MemorySegment create(OpenClFunction call, Object... arguments) {
        return createOr(status -> check(call, status), call, arguments);
    }

    /** Does the same, but leaves the status to the caller, and returns {@code NULL} after a failure. */
    MemorySegment createOr(IntConsumer onStatus, OpenClFunction call, Object... arguments) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment status = arena.allocate(JAVA_INT);
            MemorySegment object = (MemorySegment) invoke(call, address(call), append(arguments, status));
            onStatus.accept(status.get(JAVA_INT, 0));
            return object;
        }
    }

    /** Calls one of the {@code clGet...Info} functions, given its arguments up to the name of what is asked. */
    Answer ask(OpenClFunction call, Object... question) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment size = arena.allocate(JAVA_LONG);
            call(call, append(question, 0L, NULL, size));
            long bytes = size.get(JAVA_LONG, 0);
            MemorySegment value = arena.allocate(Math.ceilDiv(bytes + 1, Long.BYTES) * Long.BYTES, Long.BYTES);
            if (bytes > 0) {
                call(call, append(question, bytes, value, NULL));
            }
            return new Answer(MemorySegment.ofArray(value.toArray(JAVA_LONG)).asSlice(0, bytes));
        }
    }

    /** What a query gave. */
    record Answer(MemorySegment bytes) {
        /** Returns an unsigned number of 32 or 64 bits, or a handle. */
        long number() {
            return bytes.byteSize() == Integer.BYTES ? Integer.toUnsignedLong(bytes.get(JAVA_INT, 0)) : numbers()[0];
        }

        long[] numbers() {
            return bytes.toArray(JAVA_LONG);
        }

        String text() {
            return new String(bytes.toArray(JAVA_BYTE), UTF_8).replace("\0", "").strip();
        }
    }

    /** Returns the platforms or devices that a function lists, given its arguments before the length of the list. */
    static List<MemorySegment> list(
            OpenClFunction call, MemorySegment function, OpenClStatus ifNone, Object... question) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment found = arena.allocate(JAVA_INT);
            int status = (int) invoke(call, function, append(question, 0, NULL, found));
            int count = found.get(JAVA_INT, 0);
            if (status == ifNone.code || (status == 0 && count == 0)) {
                return List.of();
            }
            check(call, status);
            MemorySegment handles = arena.allocate(ADDRESS, count);
            check(call, (int) invoke(call, function, append(question, count, handles, NULL)));
            return handles.elements(ADDRESS)
                    .map(handle -> handle.get(ADDRESS, 0))
                    .toList();
        }
    }

    private static Object invoke(OpenClFunction call, MemorySegment function, Object[] arguments) {
        MethodHandle caller = CALLERS.computeIfAbsent(call, _ -> NativeLibrary.caller(call.type()));
        try {
            return caller.invokeWithArguments(append(new Object[] {function}, arguments));
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    private static Object[] append(Object[] first, Object... more) {
        Object[] all = Arrays.copyOf(first, first.length + more.length);
        System.arraycopy(more, 0, all, first.length, more.length);
        return all;
    }
}
