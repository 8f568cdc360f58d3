package dev.texel.device.cuda.texture;

import dev.texel.device.cuda.memory.CudaAllocator;
import dev.texel.device.cuda.memory.CudaCopy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All of a device's texture resources. Tasks that read the same texels share one, which lasts as long as the data. */
public final class TextureRegistry {
    final TextureLimits limits;
    private final CudaAllocator allocator;
    private final Map<ResourceDescriptor, TextureResource> resources = new HashMap<>();
    private final Map<CudaCopy, List<TextureResource>> byLevel = new HashMap<>();
    private long stamp = 1;

    public TextureRegistry(CudaAllocator allocator, TextureLimits limits) {
        this.allocator = allocator;
        this.limits = limits;
    }

    /**
     * Returns the stamp, or sequence number, of the launch that is being prepared. Nothing that was used with this
     * stamp or a later one is evicted.
     */
    public long stamp() {
        return stamp;
    }

    /** Notes that the launch is in the stream, or has failed. */
    public void nextLaunch() {
        stamp++;
    }

    TextureResource resource(ResourceDescriptor texels) {
        TextureResource resource = resources.get(texels);
        if (resource == null) {
            resource = new TextureResource(allocator, texels);
            resources.put(texels, resource);
            for (CudaCopy level : texels.levels()) {
                byLevel.computeIfAbsent(level, _ -> new ArrayList<>()).add(resource);
            }
        }
        return resource;
    }

    /** Returns the array, if there is one, that a launch which writes this copy should write too. */
    public @Nullable TextureResource arrayToWrite(CudaCopy copy) {
        List<TextureResource> readers = byLevel.getOrDefault(copy, List.of());
        for (int i = 0; i < readers.size(); i++) {
            if (readers.get(i).wantsWrites()) {
                return readers.get(i);
            }
        }
        return null;
    }

    /** Destroys all that reads a copy. The stream must be idle. */
    public void forget(CudaCopy copy) {
        List.copyOf(byLevel.getOrDefault(copy, List.of())).forEach(this::destroy);
    }

    /** Frees the second copies that the launch being prepared does not use. They are rebuilt when next needed. */
    public void evictCopies() {
        allocator.context().synchronize();
        resources.values().stream()
                .filter(resource -> resource.isEvictable(stamp))
                .toList()
                .forEach(this::destroy);
    }

    private void destroy(TextureResource resource) {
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
