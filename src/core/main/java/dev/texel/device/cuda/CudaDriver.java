package dev.texel.device.cuda;

import dev.texel.device.Availability;
import dev.texel.device.cuda.driver.Cuda;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.Gpu;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Driver;
import dev.texel.device.spi.NativeLibrary;
import java.util.List;
import java.util.stream.IntStream;

/** Finds NVIDIA's GPUs. */
public final class CudaDriver implements Driver {
    private static final int NVIDIA = 0x10de;
    private static final NativeLibrary.Names NAMES =
            new NativeLibrary.Names(List.of("libcuda.so.1"), List.of("nvcuda.dll"), List.of("libcuda.dylib"));

    private final DeviceSettings settings;

    public CudaDriver(DeviceSettings settings) {
        this.settings = settings;
    }

    static NativeLibrary library(DeviceSettings settings) {
        String chosen = settings.get(DeviceSettings.Key.CUDA_LIBRARY).orElse("");
        return NativeLibrary.open("NVIDIA's driver", chosen.isEmpty() ? NAMES.here() : List.of(chosen));
    }

    static Cuda load(DeviceSettings settings) {
        return new Cuda(library(settings));
    }

    @Override
    public String kind() {
        return "cuda";
    }

    @Override
    public List<Availability.Present> list() {
        return Gpu.all(load(settings)).stream().map(this::describe).toList();
    }

    private Availability.Present describe(Gpu gpu) {
        return gpu.isTooOld()
                ? gpu.info()
                : new TextureUnitCheck(gpu, settings, () -> CudaContext.primary(gpu))
                        .result()
                        .describe(gpu);
    }

    @Override
    public int count() {
        return Gpu.all(load(settings)).size();
    }

    @Override
    public List<Card> cards() {
        List<Gpu> gpus = Gpu.all(load(settings));
        return IntStream.range(0, gpus.size())
                .filter(number -> !gpus.get(number).isTooOld())
                .mapToObj(number -> new Card(number, NVIDIA, kind()))
                .toList();
    }

    @Override
    public Backend open(int number) {
        return CudaBackend.on(CudaContext.primary(Gpu.all(load(settings)).get(number)), settings);
    }
}
