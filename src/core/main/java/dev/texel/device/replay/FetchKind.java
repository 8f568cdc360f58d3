package dev.texel.device.replay;

import dev.texel.data.Int4;
import dev.texel.texture.unit.View;

/** The fetch that a case makes. All but the last are named as in the file's {@code op}. */
public enum FetchKind {
    TEX,
    LOD,
    GATHER0,
    GATHER1,
    GATHER2,
    GATHER3,
    FETCH;

    boolean isGather() {
        return name().startsWith("GATHER");
    }

    /** Makes this fetch, given the bits of each input. It runs in a kernel, where the switch folds away. */
    Int4 apply(View view, int xBits, int yBits, int zBits, int layer, int lodBits) {
        float x = Float.intBitsToFloat(xBits);
        float y = Float.intBitsToFloat(yBits);
        float z = Float.intBitsToFloat(zBits);
        return switch (this) {
            case TEX -> view.sample(x, y, z, layer);
            case LOD -> view.sampleLod(x, y, z, layer, Float.intBitsToFloat(lodBits));
            case GATHER0 -> view.gather(x, y, 0);
            case GATHER1 -> view.gather(x, y, 1);
            case GATHER2 -> view.gather(x, y, 2);
            case GATHER3 -> view.gather(x, y, 3);
            case FETCH -> view.fetch(xBits);
        };
    }
}
