package dev.texel.ops.filter;

import dev.texel.data.Bits4;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;

/**
 * The part of a source that a chunk holds, extended by its border. It is read with plain loads, at positions in the
 * whole source.
 */
public record BorderedImage(
        Image image, Dimensionality dimensionality, BorderedAxis x, BorderedAxis y, BorderedAxis z, Fill fill) {
    /** The colour of a constant border, as a pixel of the source's format would hold it. */
    record Fill(Bits4 bits, Double4 value, Float4 scaled) {
        static Fill of(Image source, Double4 colour) {
            try (Image pixel = Image.of(source.format(), 1, 1)) {
                pixel.set(0, 0, colour);
                return new Fill(pixel.getBits4(0, 0), pixel.getDouble4(0, 0), pixel.get4(0, 0));
            }
        }
    }

    public static BorderedImage of(Image source, Region held, Border border, Double4 fill, Chunk chunk) {
        Size size = source.size();
        return new BorderedImage(
                chunk.cut(source, held),
                Dimensionality.of(size),
                new BorderedAxis(border, size.width(), Span.of(held, Axis.X)),
                new BorderedAxis(border, size.height(), Span.of(held, Axis.Y)),
                new BorderedAxis(border, size.depth(), Span.of(held, Axis.Z)),
                Fill.of(source, fill));
    }

    /** Returns the bits of the pixel at any indices. */
    public Bits4 copy(int i, int j, int k) {
        int atX = x.position(i);
        int atY = y.position(j);
        int atZ = z.position(k);
        Bits4 pixel = image.getBits4(x.index(atX), y.index(atY), slice(atZ));
        Bits4 other = fill.bits();
        boolean filled = isFill(atX, atY, atZ);
        return new Bits4(
                choose(filled, other.x(), pixel.x()),
                choose(filled, other.y(), pixel.y()),
                choose(filled, other.z(), pixel.z()),
                choose(filled, other.w(), pixel.w()));
    }

    /** Chooses between ints where a channel fits one, since a GPU takes two instructions to choose a long. */
    private long choose(boolean condition, long ifTrue, long ifFalse) {
        int low = condition ? (int) ifTrue : (int) ifFalse;
        long whole = condition ? ifTrue : ifFalse;
        return image.format().component().bytes() == Long.BYTES ? whole : low;
    }

    public Bits4 nearest(Point point) {
        return copy(Point.nearest(point.x()), Point.nearest(point.y()), Point.nearest(point.z()));
    }

    /** Returns the stored numbers of the pixel at these {@linkplain BorderedAxis positions}. */
    Double4 read(int atX, int atY, int atZ, Precision precision) {
        Double4 pixel = image.getDouble4(x.index(atX), y.index(atY), slice(atZ));
        return precision.choose(isFill(atX, atY, atZ), fill.value(), pixel);
    }

    private int slice(int atZ) {
        return dimensionality == Dimensionality.PLANE ? 0 : z.index(atZ);
    }

    private boolean isFill(int atX, int atY, int atZ) {
        return (x.fillSign(atX) | y.fillSign(atY) | (dimensionality == Dimensionality.PLANE ? 0 : z.fillSign(atZ))) < 0;
    }
}
