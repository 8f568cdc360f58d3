package dev.texel.ops.colour;

import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;

/**
 * A change of each pixel's numbers, and the header that it leads to. The host can apply it to one colour, such as a
 * fill, as a kernel does to an image.
 */
public record Recolouring(String name, Header header, ColourTransform transform) {
    private static final ColourTransform UNCHANGED = colour -> colour;

    /** Returns the change of the header alone, which copies bits. */
    public static Recolouring none(Header header) {
        return new Recolouring("convert", header, UNCHANGED);
    }

    /** Returns the operation on a source. */
    public Operation then(Source source) {
        ColourTransform change = transform;
        return Operation.of(name, header, chunk -> {
            Chunk.Reader pixels = chunk.pixels(source);
            return change.equals(UNCHANGED) ? pixels : (x, y, z) -> change.apply(pixels.getDouble4(x, y, z));
        });
    }

    /** Returns the changed source; or, to save a copy, the source itself if no number changes. */
    public Source applyTo(Source source) {
        return transform.equals(UNCHANGED) ? source : then(source);
    }
}
