package dev.texel.device.cuda.launch;

import static dev.texel.device.cuda.driver.CudaConstants.CUDA_SUCCESS;
import static dev.texel.device.cuda.driver.CudaConstants.CU_JIT_ERROR_LOG_BUFFER;
import static dev.texel.device.cuda.driver.CudaConstants.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
import static dev.texel.device.cuda.driver.CudaConstants.CU_JIT_INPUT_PTX;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.ptx.PtxPrinter;
import dev.texel.device.DeviceException;
import dev.texel.device.cuda.driver.Cuda;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.spi.KernelCache;
import dev.texel.device.spi.NativeLibrary;
import dev.texel.device.spi.Teardown;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Turns PTX into kernels, with the driver's compiler or from the cache. Programs with equal PTX share one. */
final class ModuleLoader {
    private static final int LOG_BYTES = 4096;
    private static final int IMAGE_ALIGNMENT = 16;

    private final CudaContext context;
    private final KernelCache cache;
    private final Map<KernelCache.Key, LoadedKernel> kernels = new HashMap<>();

    /** A module's kernel, which stays loaded until it has no user or the device closes. */
    static final class LoadedKernel {
        final long handle;
        private final long module;
        private final KernelCache.Key key;
        private int users;

        private LoadedKernel(long handle, long module, KernelCache.Key key) {
            this.handle = handle;
            this.module = module;
            this.key = key;
        }
    }

    ModuleLoader(CudaContext context, KernelCache cache) {
        this.context = context;
        this.cache = cache;
    }

    /** Returns a module's kernel, and counts one more user of it. */
    LoadedKernel acquire(String ptx) {
        LoadedKernel kernel = kernels.computeIfAbsent(
                KernelCache.Key.of("cubin", context.gpu.info().description(), ptx), key -> load(key, ptx));
        kernel.users++;
        return kernel;
    }

    /** Counts one user less, and unloads the kernel if that was the last. The stream must be idle. */
    void release(LoadedKernel kernel) {
        if (--kernel.users == 0) {
            kernels.remove(kernel.key);
            context.call(CudaFunction.MODULE_UNLOAD, kernel.module);
        }
    }

    private LoadedKernel load(KernelCache.Key key, String ptx) {
        context.requireNotCapturing("load a kernel");
        Optional<byte[]> cached = cache.get(key);
        if (cached.isEmpty() || tryToLoad(cached.get()) != CUDA_SUCCESS) {
            byte[] cubin = compile(ptx);
            context.require(CudaFunction.MODULE_LOAD_DATA, tryToLoad(cubin));
            cache.put(key, cubin);
        }
        long module = context.made();
        try (Arena arena = Arena.ofConfined()) {
            long name = arena.allocateFrom(PtxPrinter.ENTRY).address();
            return new LoadedKernel(context.make(CudaFunction.MODULE_GET_FUNCTION, module, name, 0), module, key);
        }
    }

    private int tryToLoad(byte[] cubin) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment image = arena.allocate(cubin.length, IMAGE_ALIGNMENT).copyFrom(MemorySegment.ofArray(cubin));
            return context.tryToMake(CudaFunction.MODULE_LOAD_DATA, image.address(), 0, 0);
        }
    }

    private byte[] compile(String ptx) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment log = arena.allocate(LOG_BYTES);
            MemorySegment options =
                    arena.allocateFrom(JAVA_INT, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
            MemorySegment values = arena.allocateFrom(JAVA_LONG, log.address(), LOG_BYTES - 1);
            long link = Cuda.result(
                    out -> context.call(CudaFunction.LINK_CREATE, 2, options.address(), values.address(), out));
            try {
                MemorySegment text = arena.allocateFrom(ptx);
                long name = arena.allocateFrom(PtxPrinter.ENTRY + ".ptx").address();
                long[] input = {link, CU_JIT_INPUT_PTX, text.address(), text.byteSize(), name, 0, 0, 0};
                require(CudaFunction.LINK_ADD_DATA, context.status(CudaFunction.LINK_ADD_DATA, input), log);
                MemorySegment size = arena.allocate(JAVA_LONG);
                long cubin = Cuda.result(out -> require(
                        CudaFunction.LINK_COMPLETE,
                        context.status(CudaFunction.LINK_COMPLETE, link, out, size.address(), 0),
                        log));
                return NativeLibrary.borrow(cubin, size.get(JAVA_LONG, 0)).toArray(JAVA_BYTE);
            } finally {
                context.call(CudaFunction.LINK_DESTROY, link);
            }
        }
    }

    private void require(CudaFunction call, int status, MemorySegment log) {
        if (status != CUDA_SUCCESS) {
            String detail = log.getString(0)
                    .lines()
                    .findFirst()
                    .map(line -> ": " + line)
                    .orElse("");
            throw new DeviceException(context.gpu.cuda.describe(call, status) + detail);
        }
    }

    void close() {
        Teardown teardown = new Teardown();
        kernels.values()
                .forEach(kernel -> teardown.attempt(() -> context.call(CudaFunction.MODULE_UNLOAD, kernel.module)));
        teardown.finish();
    }
}
