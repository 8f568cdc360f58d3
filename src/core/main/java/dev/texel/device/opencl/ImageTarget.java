package dev.texel.device.opencl;

import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.opencl.Capability;
import dev.texel.compiler.opencl.ImageType;
import dev.texel.data.Component;
import dev.texel.texture.Address;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.UnitState;
import dev.texel.texture.unit.View;
import java.util.List;
import java.util.stream.Stream;

/**
 * Decides which fetches go through OpenCL's images; the software model serves the rest. On the texture unit that the
 * model describes, a fetch must give the model's bits. On another, only a linear filter may differ, within its bound.
 */
final class ImageTarget implements Target {
    /** The number of samplers that OpenCL promises a kernel. Each texture takes one. */
    private static final int MOST_TEXTURES = 16;

    /** Past this size, the precision of a normalized coordinate depends on how the driver lays the image out. */
    private static final int LARGEST_NORMALIZED = 16_384;

    private final boolean modelled;
    private final boolean pocl;
    private final boolean subnormals;
    private final List<ImageFormat> formats;
    private final int textureLimit;
    private final Extent plane;
    private final Extent volume;

    private record Extent(long width, long height, long depth) {}

    /** Takes a context whose device has images. */
    ImageTarget(OpenClContext context) {
        Hardware device = context.hardware();
        modelled = device.isModelled();
        pocl = device.isPocl();
        subnormals = device.has(Capability.SUBNORMALS);
        formats = Stream.of(ImageType.values())
                .flatMap(type -> ImageFormat.supported(context, type).stream())
                .toList();
        textureLimit = (int) Math.min(
                MOST_TEXTURES,
                Math.min(device.number(Cl.DEVICE_MAX_SAMPLERS), device.number(Cl.DEVICE_MAX_READ_IMAGE_ARGS)));
        plane = new Extent(
                device.number(Cl.DEVICE_IMAGE2D_MAX_WIDTH),
                device.number(Cl.DEVICE_IMAGE2D_MAX_HEIGHT),
                device.number(Cl.DEVICE_IMAGE_MAX_ARRAY_SIZE));
        volume = new Extent(
                device.number(Cl.DEVICE_IMAGE3D_MAX_WIDTH),
                device.number(Cl.DEVICE_IMAGE3D_MAX_HEIGHT),
                device.number(Cl.DEVICE_IMAGE3D_MAX_DEPTH));
    }

    @Override
    public int textureLimit() {
        return textureLimit;
    }

    /** A rebindable view may be given any state with no new compilation, and only the model serves them all. */
    @Override
    public boolean hasHardwareFor(View view, Fetch.Kind kind) {
        return kind == Fetch.Kind.SAMPLE
                && !view.isRebindable()
                && ImageType.existsFor(view.shape())
                && view.levelCount() == 1
                && view.backing() != Backing.MIPMAPPED_ARRAY
                && hasFormatFor(view)
                && fits(view)
                && hasAddressingFor(view)
                && hasFilterFor(view)
                && !(pocl && poclMisreads(view));
    }

    /** OpenCL's formula multiplies every texel by its weight, even by 0, where the model leaves those texels out. */
    @Override
    public boolean spreadsNaN(View view) {
        return !isExact(view) && view.component().isFloat();
    }

    /** PoCL 3.1 reads any single half as 234, and takes a layer's number for a normalized coordinate. */
    private static boolean poclMisreads(View view) {
        return (view.component() == Component.FLOAT16 && view.channels() == 1)
                || (view.shape().isLayered() && view.state().normalizedCoordinates());
    }

    /** Tells whether a fetch through an image gives the model's bits. */
    boolean isExact(View view) {
        return modelled || !view.state().linear();
    }

    private boolean hasFormatFor(View view) {
        if (view.state().srgb()
                || view.channels() * view.component().bytes() != view.level(0).elementBytes()) {
            return false;
        }
        for (int i = 0; i < formats.size(); i++) {
            if (formats.get(i).holds(view)) {
                return true;
            }
        }
        return false;
    }

    private boolean fits(View view) {
        boolean solid = view.shape() == Shape.PLAIN_3D;
        Extent most = solid ? volume : plane;
        long width = view.level(0).width();
        int height = ImageFormat.height(view);
        int depth = ImageFormat.depth(view);
        return width <= most.width
                && height <= most.height
                && depth <= most.depth
                // OpenCL 1.1 refused a volume of one slice, and drivers still disagree on it.
                && (depth > 1 || !solid)
                && (Math.max(width, height) <= LARGEST_NORMALIZED
                        || !view.state().normalizedCoordinates());
    }

    /** A sampler has one mode for all axes, and its border is always zero. */
    private static boolean hasAddressingFor(View view) {
        UnitState state = view.state();
        Address mode = Samplers.effective(state, state.addressX());
        int axes = view.shape().coordinates();
        if ((axes > 1 && Samplers.effective(state, state.addressY()) != mode)
                || (axes > 2 && Samplers.effective(state, state.addressZ()) != mode)
                // NVIDIA's hardware blends a 1D texture with its border along y.
                || (view.shape() == Shape.PLAIN_1D && state.addressY() == Address.BORDER)) {
            return false;
        }
        for (int channel = 0; mode == Address.BORDER && channel < view.channels(); channel++) {
            if (Float.floatToRawIntBits(state.border().get(channel)) != 0) {
                return false;
            }
        }
        return true;
    }

    private boolean hasFilterFor(View view) {
        UnitState state = view.state();
        if (state.linear()) {
            return view.returnsFloats();
        }
        if (!subnormals && view.component() == Component.FLOAT32) {
            return false;
        }
        // On other hardware, normalized coordinates and scaled integers may round otherwise than in the model.
        return modelled || !(state.normalizedCoordinates() || state.readNormalized());
    }
}
