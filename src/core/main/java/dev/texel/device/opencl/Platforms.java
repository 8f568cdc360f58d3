package dev.texel.device.opencl;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.util.Comparator.comparing;

import dev.texel.device.DeviceException;
import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;

/** Finds the OpenCL devices of this machine. One broken driver does not hide the devices of another. */
final class Platforms {
    static final NativeLibrary.Names LOADER = new NativeLibrary.Names(
            List.of("libOpenCL.so.1", "libOpenCL.so"),
            List.of("OpenCL.dll"),
            List.of("/System/Library/Frameworks/OpenCL.framework/OpenCL"));

    /** Containers are often given NVIDIA's driver, but neither a loader nor the file that tells a loader of it. */
    static final NativeLibrary.Names NVIDIA = new NativeLibrary.Names(
            List.of("libnvidia-opencl.so.1", "/usr/local/nvidia/lib64/libnvidia-opencl.so.1"), List.of(), List.of());

    private static final long ANY_TYPE = Cl.DEVICE_TYPE_GPU | Cl.DEVICE_TYPE_CPU | Cl.DEVICE_TYPE_ACCELERATOR;

    private final List<Hardware> found = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    private Platforms() {}

    /**
     * Returns at least one device, GPUs first, or throws a {@link DeviceException} with a one-line cause.
     *
     * @param libraries the files that a loader or a vendor's driver may be in
     * @param nvidia the files to try as well, unless the first library reaches NVIDIA's driver
     */
    static List<Hardware> find(List<String> libraries, List<String> nvidia) {
        Platforms search = new Platforms();
        search.explore("an OpenCL driver, such as pocl-opencl-icd", libraries);
        if (search.found.stream().noneMatch(Hardware::isNvidia)) {
            search.explore("NVIDIA's driver", nvidia);
        }
        if (search.found.isEmpty()) {
            throw new DeviceException(search.problems.getFirst());
        }
        return search.found.stream()
                .sorted(comparing(device -> !device.isGpu()))
                .toList();
    }

    private void explore(String what, List<String> files) {
        attempt(() -> {
            NativeLibrary library = NativeLibrary.open(what, files);
            SignalHandlers.keptThrough(() -> {
                explore(library);
                return found;
            });
            problems.add(
                    "no OpenCL driver offers a device: install %s; PoCL also needs a cache folder that it can write"
                            .formatted(what));
        });
    }

    private void explore(NativeLibrary library) {
        boolean loader = library.has(OpenClFunction.CREATE_CONTEXT.symbol);
        MemorySegment lister =
                loader ? library.address(OpenClFunction.GET_PLATFORM_IDS.symbol) : vendorsLister(library);
        for (MemorySegment platform :
                Api.list(OpenClFunction.GET_PLATFORM_IDS, lister, OpenClStatus.PLATFORM_NOT_FOUND_KHR)) {
            attempt(() -> explore(loader ? Api.exportedBy(library) : Api.dispatchedBy(platform), platform));
        }
    }

    private void explore(Api api, MemorySegment platform) {
        OpenClFunction call = OpenClFunction.GET_DEVICE_IDS;
        for (MemorySegment id : Api.list(call, api.address(call), OpenClStatus.DEVICE_NOT_FOUND, platform, ANY_TYPE)) {
            attempt(() -> found.add(new Hardware(api, platform, id)));
        }
    }

    /** Returns the function with which a loader would ask a vendor's driver for its platforms. */
    private static MemorySegment vendorsLister(NativeLibrary library) {
        MethodHandle lookUp =
                library.function("clGetExtensionFunctionAddress", FunctionDescriptor.of(ADDRESS, ADDRESS));
        String name = "clIcdGetPlatformIDsKHR";
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment function = (MemorySegment) lookUp.invokeExact(arena.allocateFrom(name));
            return function.address() != 0 ? function : library.address(name);
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (DeviceException e) {
            problems.add(String.valueOf(e.getMessage()));
        }
    }
}
