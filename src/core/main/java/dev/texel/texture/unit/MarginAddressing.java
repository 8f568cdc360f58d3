package dev.texel.texture.unit;

import dev.texel.data.Int4;
import dev.texel.data.memory.Specialized;
import dev.texel.texture.Address;

/**
 * Fetches from memory that does not start where a texture must. The texture is laid over it from an earlier address,
 * and so has a <em>margin</em> of texels to its left, which are not the view's. The unit cannot clamp or wrap at that
 * edge, so the addressing is done here, and the unit is given pixel coordinates at which it blends the same texels by
 * the same weights. The few fetches that no such coordinates describe are left to the model.
 */
final class MarginAddressing {
    /** A float holds any coordinate along such an axis, with its margin, in the unit's 512ths of a texel. */
    static final int LONGEST_AXIS = (1 << 15) - 1024;

    private final Model model;

    @Specialized
    private final boolean normalized;

    /** The view that the unit reads. A device adds the margin's width to its x, and rounds down as the unit does. */
    final View shifted;

    MarginAddressing(View view, Model model) {
        UnitState state = view.state();
        this.model = model;
        this.normalized = state.normalizedCoordinates();
        this.shifted = view.withMargin(new UnitState(
                state.readNormalized(),
                state.srgb(),
                false,
                state.linear(),
                inPixels(state.addressX()),
                inPixels(state.addressY()),
                Address.CLAMP,
                state.border(),
                state.mipLinear(),
                state.trilinearOptimization(),
                state.seamless(),
                state.lodBias(),
                state.minLod(),
                state.maxLod()));
    }

    private static Address inPixels(Address address) {
        return address == Address.BORDER ? address : Address.CLAMP;
    }

    Int4 sample(float x, float y) {
        // It is made before the branch, so that the fetches of a tile are in flight together.
        Int4 fetched = shifted.sample(pixelX(x), pixelY(y), 0, 0);
        return needsModel(x, y) ? model.sample(x, y, 0, 0, LevelOfDetail.NONE) : fetched;
    }

    Int4 fetch(int index) {
        return shifted.fetch(index < 0 ? Integer.MIN_VALUE : index);
    }

    boolean needsModel(float x, float y) {
        MipLevel level = model.finest();
        return model.filters()
                && (model.axisX.blendsAcrossEdge(x, level.x())
                        || (normalized && model.axisY.blendsAcrossEdge(y, level.y())));
    }

    float pixelX(float x) {
        return model.axisX.inPixels(x, model.finest().x(), model.filters());
    }

    float pixelY(float y) {
        return normalized ? model.axisY.inPixels(y, model.finest().y(), model.filters()) : y;
    }
}
