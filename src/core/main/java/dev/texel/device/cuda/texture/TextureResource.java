package dev.texel.device.cuda.texture;

import static java.util.Objects.requireNonNull;

import dev.texel.compiler.ptx.Surface;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.driver.CudaStruct;
import dev.texel.device.cuda.driver.LaunchMode;
import dev.texel.device.cuda.memory.CudaAllocator;
import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Texels that the texture unit can read, and the texture objects over them: one for each sampler state in use. */
public final class TextureResource {
    /** With this many texture objects, making another first destroys those that are not in use. */
    public static final int MOST_OBJECTS = 64;

    /** The stamp of a captured launch. A CUDA graph may replay it at any time, so what it reads is always in use. */
    static final long ALWAYS = Long.MAX_VALUE;

    /**
     * After this many launches over unchanged data, a texture is promoted to a CUDA array. Reading an array is 3 to 5%
     * faster than reading in place, and copying into it costs as much as a launch or more.
     */
    public static final int USES_BEFORE_PROMOTION = 16;

    final ResourceDescriptor texels;
    final int margin;
    private final CudaAllocator allocator;
    private final CudaContext context;
    private final @Nullable TextureCopy copy;
    private final Map<TextureDescriptor, TextureObject> objects = new HashMap<>();
    private long lastUse;
    private long seenVersion;
    private long unchangedUses;
    private boolean readSinceWritten;
    private long surface;

    /** A handle for kernels. It may be destroyed between launches, so check {@link #isLive()} before each use. */
    static final class TextureObject {
        final TextureResource resource;
        final long handle;
        private long lastUse;
        private boolean destroyed;

        private TextureObject(TextureResource resource, long handle) {
            this.resource = resource;
            this.handle = handle;
        }

        boolean isLive() {
            return !destroyed;
        }

        /** Notes that the launch with this stamp reads it, brings its texels up to date, and returns the handle. */
        long use(long stamp, LaunchMode mode) {
            lastUse = Math.max(lastUse, stamp);
            resource.lastUse = Math.max(resource.lastUse, stamp);
            resource.readSinceWritten = true;
            if (resource.copy != null) {
                resource.copy.refresh(mode);
            }
            return handle;
        }
    }

    /** Throws {@link DeviceMemoryException} if the texels need a second copy and there is no room. */
    TextureResource(CudaAllocator allocator, ResourceDescriptor texels) {
        this.allocator = allocator;
        this.context = allocator.context();
        this.texels = texels;
        this.margin = texels.margin(context.gpu);
        this.copy =
                texels.placement() == ResourceDescriptor.Placement.IN_PLACE ? null : new TextureCopy(allocator, texels);
    }

    /** Tells whether destroying this frees memory that no launch from this stamp on is known to need. */
    boolean isEvictable(long stamp) {
        return copy != null && lastUse < stamp;
    }

    /**
     * Counts a launch, only once even if several of its textures read this, and tells whether the data has been
     * unchanged for long enough to promote it.
     */
    boolean isDueForPromotion(long stamp) {
        if (seenVersion != texels.finest().version()) {
            seenVersion = texels.finest().version();
            unchangedUses = 0;
        }
        if (lastUse < stamp) {
            lastUse = stamp;
            unchangedUses++;
        }
        return unchangedUses > USES_BEFORE_PROMOTION;
    }

    /** Starts the count of unchanged launches again, and makes it take this many more. */
    void postponePromotion(long uses) {
        unchangedUses = -uses;
    }

    /**
     * Tells whether a launch that writes the data should write this too. Data that nobody samples is not worth it. What
     * a CUDA graph reads, it may also write unseen, so that must be copied after each change.
     */
    boolean wantsWrites() {
        return readSinceWritten
                && lastUse != ALWAYS
                && texels.surface() != null
                && requireNonNull(copy).isCurrent();
    }

    public Surface surfaceKind() {
        return requireNonNull(texels.surface());
    }

    /** Returns the handle of the surface, for the launch with this stamp. */
    public long surface(long stamp) {
        lastUse = Math.max(lastUse, stamp);
        if (surface == 0) {
            try (Arena arena = Arena.ofConfined()) {
                surface = context.make(
                        CudaFunction.SURF_OBJECT_CREATE, describe(arena).address(), 0, 0);
            }
        }
        return surface;
    }

    /** Notes that a launch has been queued that writes the data, and the surface alike. */
    public void markWrittenThrough() {
        readSinceWritten = false;
        requireNonNull(copy).markWrittenThrough();
    }

    TextureObject object(TextureDescriptor sampling, long stamp) {
        TextureObject object = objects.get(sampling);
        if (object == null) {
            context.requireNotCapturing("make a texture object");
            if (objects.size() >= MOST_OBJECTS) {
                context.synchronize();
                destroyObjects(stamp - 1);
            }
            object = create(sampling);
            objects.put(sampling, object);
        }
        return object;
    }

    private TextureObject create(TextureDescriptor sampling) {
        try (Arena arena = Arena.ofConfined()) {
            long handle = context.make(
                    CudaFunction.TEX_OBJECT_CREATE,
                    describe(arena).address(),
                    sampling.toStruct(arena).address(),
                    0);
            allocator.counters().textures.incrementAndGet();
            return new TextureObject(this, handle);
        }
    }

    private CudaStruct describe(Arena arena) {
        long holder = copy != null ? copy.handle() : texels.finest().pitched().address();
        return texels.describeResource(new CudaStruct(CudaStruct.RESOURCE, arena), holder, context.gpu);
    }

    private void destroyObjects(long lastUsedBy) {
        for (var each = objects.values().iterator(); each.hasNext(); ) {
            TextureObject object = each.next();
            if (object.lastUse <= lastUsedBy) {
                each.remove();
                object.destroyed = true;
                allocator.counters().textures.decrementAndGet();
                context.call(CudaFunction.TEX_OBJECT_DESTROY, object.handle);
            }
        }
    }

    /** Destroys the texture objects, and then frees the second copy. The stream must be idle. */
    void destroy() {
        destroyObjects(ALWAYS);
        if (surface != 0) {
            context.call(CudaFunction.SURF_OBJECT_DESTROY, surface);
        }
        if (copy != null) {
            copy.free();
        }
    }
}
