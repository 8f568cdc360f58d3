package dev.texel.device.cuda;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All of a device's texture resources. Tasks that read the same texels share one, which lasts as long as the data. */
final class Textures {
    private final CudaContext context;
    private final Map<ResourceDescriptor, Resource> resources = new HashMap<>();
    private final Map<CudaCopy, List<Resource>> byLevel = new HashMap<>();
    private long stamp = 1;

    Textures(CudaContext context) {
        this.context = context;
    }

    /** Returns the stamp of the launch that is being made ready. Nothing with that stamp or a later one gives way. */
    long stamp() {
        return stamp;
    }

    /** Notes that the launch is in the stream, or has failed. */
    void nextLaunch() {
        stamp++;
    }

    Resource resource(ResourceDescriptor texels, CudaAllocator allocator) {
        Resource resource = resources.get(texels);
        if (resource == null) {
            resource = new Resource(allocator, texels);
            resources.put(texels, resource);
            for (CudaCopy level : texels.levels()) {
                byLevel.computeIfAbsent(level, _ -> new ArrayList<>()).add(resource);
            }
        }
        return resource;
    }

    /** Destroys all that reads a copy. The stream must be idle. */
    void forget(CudaCopy copy) {
        List.copyOf(byLevel.getOrDefault(copy, List.of())).forEach(this::destroy);
    }

    /** Frees the mirrors that no launch is waiting to use. */
    void shed() {
        context.synchronize();
        resources.values().stream()
                .filter(resource -> resource.isSpare(stamp))
                .toList()
                .forEach(this::destroy);
    }

    private void destroy(Resource resource) {
        if (resources.remove(resource.texels) == null) {
            return;
        }
        for (CudaCopy level : resource.texels.levels()) {
            byLevel.computeIfPresent(
                    level, (_, readers) -> readers.remove(resource) && readers.isEmpty() ? null : readers);
        }
        resource.destroy();
    }
}
