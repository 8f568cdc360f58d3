package dev.texel.device.cuda;

import dev.texel.device.DeviceMemoryException;
import dev.texel.device.cuda.Resource.TextureObject;
import dev.texel.device.cuda.ResourceDescriptor.Home;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the texture object for one view at each launch, allocating nothing once it has. */
final class TextureBinding {
    /** A small image is read from the caches, where its layout hardly matters. */
    static final long SMALLEST_PROMOTED = 256 << 10;

    private static final int USES_BEFORE_ANOTHER_TRY = 1024;

    private final CudaBackend backend;
    private final View view;
    private final ResourceDescriptor texels;
    private final TextureDescriptor sampling;
    private final boolean promotable;
    private @Nullable TextureObject usual;
    private @Nullable TextureObject promoted;

    /** Takes the copies of the view's levels, and whether the program gathers from it. */
    TextureBinding(CudaBackend backend, View view, List<CudaCopy> levels, boolean gathered) {
        this.backend = backend;
        this.view = view;
        Home home = home(backend.limits, view, levels.getFirst(), gathered);
        this.texels = new ResourceDescriptor(home, view.shape(), view.component(), view.channels(), levels);
        this.sampling = TextureDescriptor.of(view);
        this.promotable = (home == Home.IN_PLACE || home == Home.ALIGNED)
                && view.shape() == Shape.PLAIN_2D
                && view.backing() == Backing.ANY
                && texels.bytes() >= SMALLEST_PROMOTED;
    }

    /** Copying into pitched memory is about four times as fast as into an array, so an array is the last resort. */
    private static Home home(TextureLimits limits, View view, CudaCopy finest, boolean gathered) {
        Home withoutArray = limits.isAligned(view.shape(), finest.region()) ? Home.IN_PLACE : Home.ALIGNED;
        if (view.shape() == Shape.LINEAR) {
            return withoutArray;
        }
        if (view.backing() == Backing.MIPMAPPED_ARRAY) {
            return Home.MIPMAPPED_ARRAY;
        }
        if (gathered) {
            return Home.GATHER_ARRAY;
        }
        return view.backing() != Backing.ARRAY && limits.canBePitched(view.shape(), finest) ? withoutArray : Home.ARRAY;
    }

    boolean isOf(View other) {
        return view.equals(other);
    }

    CudaCopy level(int level) {
        return texels.levels().get(level);
    }

    /** Returns the handle for the launch with this stamp, over the newest texels. */
    long handle(long stamp, Pass pass) {
        if (usual == null || !usual.isLive()) {
            usual = backend.textures.resource(texels, backend.allocator).object(sampling, stamp);
        }
        TextureObject object =
                promotable && pass == Pass.LIVE && usual.resource.isSteady(stamp) ? promoted(usual, stamp) : usual;
        return object.use(pass == Pass.CAPTURED ? Resource.ALWAYS : stamp, pass);
    }

    /** Returns the same texture over an array, if there is room for one. */
    private TextureObject promoted(TextureObject pitched, long stamp) {
        if (promoted == null) {
            try {
                promoted = backend.textures
                        .resource(texels.in(Home.ARRAY), backend.allocator)
                        .object(sampling, stamp);
            } catch (DeviceMemoryException _) {
                // Pitched memory serves as well.
            }
        }
        if (promoted != null && promoted.isLive()) {
            return promoted;
        }
        // There is no room, or the array has had to give way: taking the room back at once would go on for ever.
        promoted = null;
        pitched.resource.unsettle(USES_BEFORE_ANOTHER_TRY);
        return pitched;
    }
}
