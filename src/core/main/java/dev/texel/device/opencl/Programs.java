package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.opencl.KernelSource;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.KernelCache;
import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Has the driver build OpenCL C, and keeps the binaries on disk. */
final class Programs {
    /** A driver's compiler recurses through a large kernel, and overflowing a Java thread's stack there is fatal. */
    private static final Executor DEEP_STACK = work -> Thread.ofPlatform()
            .name("texel-opencl-build")
            .daemon()
            .stackSize(256 << 20)
            .start(work);

    private final OpenClContext context;
    private final Api api;
    private final MemorySegment device;
    private final String options;
    private final @Nullable KernelCache cache;

    Programs(OpenClContext context, String options, @Nullable KernelCache cache) {
        this.context = context;
        this.api = context.api();
        this.device = context.hardware().id;
        this.options = options;
        this.cache = cache;
    }

    /** Returns the {@code cl_kernel} of some source. It holds the only reference to its program. */
    MemorySegment build(String source) {
        try {
            return CompletableFuture.supplyAsync(
                            () -> SignalHandlers.keptThrough(() -> cachedOrNew(source)), DEEP_STACK)
                    .join();
        } catch (CompletionException e) {
            throw NativeLibrary.unchecked(e.getCause() == null ? e : e.getCause());
        }
    }

    KernelCache.Key key(String source) {
        return KernelCache.Key.of("opencl", source, options, context.hardware().identity());
    }

    private MemorySegment cachedOrNew(String source) {
        if (cache == null) {
            return fromSource(source, _ -> {});
        }
        KernelCache.Key key = key(source);
        return cache.get(key)
                .flatMap(this::fromBinary)
                .orElseGet(() ->
                        fromSource(source, built -> binaryOf(built).ifPresent(bytes -> cache.put(key, bytes))));
    }

    private Optional<MemorySegment> fromBinary(byte[] binary) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment program = api.create(
                    OpenClFunction.CREATE_PROGRAM_WITH_BINARY,
                    context.handle(),
                    1,
                    arena.allocateFrom(ADDRESS, device),
                    arena.allocateFrom(JAVA_LONG, binary.length),
                    arena.allocateFrom(ADDRESS, arena.allocateFrom(JAVA_BYTE, binary)),
                    NULL);
            try {
                return Optional.of(kernelOf(program, arena));
            } finally {
                api.call(OpenClFunction.RELEASE_PROGRAM, program);
            }
        } catch (DeviceException _) {
            // A driver may refuse any binary, even its own. The caller then builds from the source.
            return Optional.empty();
        }
    }

    private MemorySegment fromSource(String source, Consumer<MemorySegment> onBuilt) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment texts = arena.allocateFrom(ADDRESS, arena.allocateFrom(source));
            MemorySegment program =
                    api.create(OpenClFunction.CREATE_PROGRAM_WITH_SOURCE, context.handle(), 1, texts, NULL);
            try {
                MemorySegment kernel = kernelOf(program, arena);
                onBuilt.accept(program);
                return kernel;
            } finally {
                api.call(OpenClFunction.RELEASE_PROGRAM, program);
            }
        }
    }

    private MemorySegment kernelOf(MemorySegment program, Arena arena) {
        MemorySegment devices = arena.allocateFrom(ADDRESS, device);
        int status =
                api.attempt(OpenClFunction.BUILD_PROGRAM, program, 1, devices, arena.allocateFrom(options), NULL, NULL);
        if (status == OpenClStatus.BUILD_PROGRAM_FAILURE.code) {
            String log = api.ask(OpenClFunction.GET_PROGRAM_BUILD_INFO, program, device, Cl.PROGRAM_BUILD_LOG)
                    .text();
            String cause = log.lines()
                    .filter(line -> line.contains("error"))
                    .findFirst()
                    .orElse("it gave no error");
            throw new DeviceException("the OpenCL driver could not build a kernel: " + cause, new DeviceException(log));
        }
        Api.check(OpenClFunction.BUILD_PROGRAM, status);
        return api.create(OpenClFunction.CREATE_KERNEL, program, arena.allocateFrom(KernelSource.ENTRY));
    }

    /** A program has a binary for each device of its context, of which an adopted context may have several. */
    private Optional<byte[]> binaryOf(MemorySegment program) {
        try (Arena arena = Arena.ofConfined()) {
            long[] devices = api.ask(OpenClFunction.GET_PROGRAM_INFO, program, Cl.PROGRAM_DEVICES)
                    .numbers();
            long[] sizes = api.ask(OpenClFunction.GET_PROGRAM_INFO, program, Cl.PROGRAM_BINARY_SIZES)
                    .numbers();
            MemorySegment pointers = arena.allocate(ADDRESS, sizes.length);
            MemorySegment ours = NULL;
            for (int i = 0; i < sizes.length; i++) {
                MemorySegment binary = arena.allocate(sizes[i]);
                pointers.setAtIndex(ADDRESS, i, binary);
                ours = devices[i] == device.address() ? binary : ours;
            }
            api.call(
                    OpenClFunction.GET_PROGRAM_INFO, program, Cl.PROGRAM_BINARIES, pointers.byteSize(), pointers, NULL);
            return ours.byteSize() > 0 ? Optional.of(ours.toArray(JAVA_BYTE)) : Optional.empty();
        } catch (DeviceException _) {
            // The kernel works, and will be built from its source next time too.
            return Optional.empty();
        }
    }
}
