package dev.texel.texture;

import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Pixel;
import dev.texel.kernel.Kernel;

/** The kind of read method that gives a texture's results without loss. */
enum ReadMethod {
    FLOATS(Component.FLOAT32),
    INTS(Component.INT32),
    DOUBLES(Component.FLOAT64);

    /** The component that holds those results exactly. */
    final Component exact;

    ReadMethod(Component exact) {
        this.exact = exact;
    }

    /** Reads at x, y and z, with the level of detail in w. */
    interface Read extends Kernel {
        Pixel at(Float4 p, int layer);
    }

    Read sample(Texture1D t) {
        return choose(
                (p, layer) -> t.layer(layer).lod(p.w()).sample4(p.x()),
                (p, layer) -> t.layer(layer).lod(p.w()).sampleInt4(p.x()),
                (p, layer) -> t.layer(layer).lod(p.w()).sampleDouble4(p.x()));
    }

    Read sample(Texture2D t) {
        return choose(
                (p, layer) -> t.layer(layer).lod(p.w()).sample4(p.x(), p.y()),
                (p, layer) -> t.layer(layer).lod(p.w()).sampleInt4(p.x(), p.y()),
                (p, layer) -> t.layer(layer).lod(p.w()).sampleDouble4(p.x(), p.y()));
    }

    Read sample(Texture3D t) {
        return choose(
                (p, _) -> t.lod(p.w()).sample4(p.x(), p.y(), p.z()),
                (p, _) -> t.lod(p.w()).sampleInt4(p.x(), p.y(), p.z()),
                (p, _) -> t.lod(p.w()).sampleDouble4(p.x(), p.y(), p.z()));
    }

    Read sample(TextureCube t) {
        return choose(
                (p, layer) -> t.layer(layer).lod(p.w()).sample4(p.x(), p.y(), p.z()),
                (p, layer) -> t.layer(layer).lod(p.w()).sampleInt4(p.x(), p.y(), p.z()),
                (p, layer) -> t.layer(layer).lod(p.w()).sampleDouble4(p.x(), p.y(), p.z()));
    }

    Read gather(Texture2D t) {
        return this == FLOATS
                ? (p, layer) -> t.gather(p.x(), p.y(), layer & 3)
                : (p, layer) -> t.gatherInt(p.x(), p.y(), layer & 3);
    }

    Read texel(Texture2D t) {
        return choose(
                (p, _) -> t.texel4((int) p.x(), (int) p.y()),
                (p, _) -> t.texelInt4((int) p.x(), (int) p.y()),
                (p, _) -> t.texelDouble4((int) p.x(), (int) p.y()));
    }

    Read fetch(BufferTexture t) {
        return choose(
                (p, _) -> t.fetch4((int) p.x()),
                (p, _) -> t.fetchInt4((int) p.x()),
                (p, _) -> t.fetchDouble4((int) p.x()));
    }

    private Read choose(Read floats, Read ints, Read doubles) {
        return switch (this) {
            case FLOATS -> floats;
            case INTS -> ints;
            case DOUBLES -> doubles;
        };
    }
}
