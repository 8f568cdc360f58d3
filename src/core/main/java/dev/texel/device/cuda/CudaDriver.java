package dev.texel.device.cuda;

import dev.texel.device.Availability;
import dev.texel.device.Filtering;
import dev.texel.device.cuda.driver.Cuda;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.Gpu;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.Driver;
import dev.texel.device.spi.NativeLibrary;
import java.util.List;

/** Finds NVIDIA's GPUs. The property {@code texel.cuda.library} may name the driver's library. */
public final class CudaDriver implements Driver {
    static final String LIBRARY_PROPERTY = "texel.cuda.library";

    private static final NativeLibrary.Names NAMES =
            new NativeLibrary.Names(List.of("libcuda.so.1"), List.of("nvcuda.dll"), List.of("libcuda.dylib"));

    static NativeLibrary library() {
        return NativeLibrary.open("NVIDIA's driver", NAMES.here(LIBRARY_PROPERTY));
    }

    static Cuda load() {
        return new Cuda(library());
    }

    @Override
    public String kind() {
        return "cuda";
    }

    @Override
    public List<Availability.Present> list() {
        return Gpu.all(load()).stream().map(Gpu::info).toList();
    }

    @Override
    public Backend open(int number, Filtering filtering) {
        return CudaBackend.on(CudaContext.primary(Gpu.all(load()).get(number)));
    }
}
