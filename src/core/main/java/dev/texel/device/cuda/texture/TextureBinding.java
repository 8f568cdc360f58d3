package dev.texel.device.cuda.texture;

import dev.texel.device.DeviceException;
import dev.texel.device.DeviceMemoryException;
import dev.texel.device.cuda.driver.LaunchMode;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.texture.ResourceDescriptor.Placement;
import dev.texel.device.cuda.texture.TextureResource.TextureObject;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the texture object for one view at each launch, allocating nothing once it has. */
public final class TextureBinding {
    /** A small image is read from the caches, where its layout hardly matters. */
    static final long SMALLEST_PROMOTED = 256 << 10;

    private static final int USES_BEFORE_ANOTHER_TRY = 1024;

    private final TextureRegistry registry;
    private final View view;
    private final TextureDescriptor sampling;
    private final boolean promotable;
    private ResourceDescriptor texels;
    private int margin;
    private @Nullable TextureObject usual;
    private @Nullable TextureObject promoted;

    /** Takes the copies of the view's levels, and whether the program gathers from it. */
    public TextureBinding(TextureRegistry registry, View view, List<CudaCopy> levels, boolean gathered) {
        this.registry = registry;
        this.view = view;
        Placement placement = placement(registry.limits, view, levels.getFirst(), gathered);
        this.texels = new ResourceDescriptor(placement, view.shape(), view.component(), view.channels(), levels);
        this.sampling = TextureDescriptor.of(view);
        this.promotable = (placement == Placement.IN_PLACE || placement == Placement.ALIGNED)
                && view.shape() == Shape.PLAIN_2D
                && view.backing() == Backing.ANY
                && texels.bytes() >= SMALLEST_PROMOTED;
    }

    /** Copying into pitched memory is about four times as fast as into an array, so an array is the last resort. */
    private static Placement placement(TextureLimits limits, View view, CudaCopy finest, boolean gathered) {
        Placement withoutArray = limits.isAligned(view, finest) ? Placement.IN_PLACE : Placement.ALIGNED;
        if (view.shape() == Shape.LINEAR) {
            return withoutArray;
        }
        if (view.backing() == Backing.MIPMAPPED_ARRAY) {
            return Placement.MIPMAPPED_ARRAY;
        }
        if (gathered) {
            return Placement.GATHER_ARRAY;
        }
        return view.backing() != Backing.ARRAY && limits.canBePitched(view.shape(), finest)
                ? withoutArray
                : Placement.ARRAY;
    }

    public boolean isOf(View other) {
        return view.equals(other);
    }

    public CudaCopy level(int level) {
        return texels.levels().get(level);
    }

    /** Returns the handle for the launch with this stamp, over the newest texels. */
    public long handle(long stamp, LaunchMode mode) {
        if (usual == null || !usual.isLive()) {
            usual = usual(stamp);
        }
        TextureObject object = promotable && mode == LaunchMode.LIVE && usual.resource.isDueForPromotion(stamp)
                ? promoted(usual, stamp)
                : usual;
        margin = object.resource.margin;
        return object.use(mode == LaunchMode.CAPTURED ? TextureResource.ALWAYS : stamp, mode);
    }

    /** Returns the margin of the texture whose handle was last given. */
    public int margin() {
        return margin;
    }

    /** With a margin, a texture is wider than its pitch. NVIDIA does not promise to take that, so a copy stands by. */
    private TextureObject usual(long stamp) {
        TextureResource resource = registry.resource(texels);
        try {
            return resource.object(sampling, stamp);
        } catch (DeviceException refused) {
            if (resource.margin == 0 || refused.isFatal()) {
                throw refused;
            }
            texels = texels.in(Placement.ALIGNED);
            return usual(stamp);
        }
    }

    /** Returns the same texture over an array, if there is room for one. */
    private TextureObject promoted(TextureObject pitched, long stamp) {
        if (promoted == null) {
            try {
                promoted = registry.resource(texels.in(Placement.ARRAY)).object(sampling, stamp);
            } catch (DeviceMemoryException _) {
                // The array only saves time, so go on reading the pitched memory.
            }
        }
        if (promoted != null && promoted.isLive()) {
            return promoted;
        }
        // There is no room, or the array was evicted to make some. Trying again at once would thrash.
        promoted = null;
        pitched.resource.postponePromotion(USES_BEFORE_ANOTHER_TRY);
        return pitched;
    }
}
