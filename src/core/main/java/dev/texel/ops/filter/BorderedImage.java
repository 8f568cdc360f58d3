package dev.texel.ops.filter;

import dev.texel.data.Bits4;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Task;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.chunk.Span;

/**
 * The part of a source that a chunk holds, extended by its border. It is read with plain loads, at positions in the
 * whole source.
 */
public record BorderedImage(
        Image image, Dimensionality dimensionality, BorderedAxis x, BorderedAxis y, BorderedAxis z, Fill fill) {
    /** The colour of a constant border, as a pixel of the source's format would hold it. */
    record Fill(Bits4 bits, Int4 ints, Float4 scaled) {
        static Fill of(Format format, Double4 colour) {
            Bits4 bits = format.encode(colour);
            Double4 value = format.decode(bits);
            float scale = (float) format.component().scale();
            return new Fill(
                    bits,
                    Precision.asInts(value),
                    new Float4(
                            (float) value.x() / scale,
                            (float) value.y() / scale,
                            (float) value.z() / scale,
                            (float) value.w() / scale));
        }
    }

    /** Returns a part of the chunk's frame of a source. Under the wrap border, it may pass the source's end. */
    public static BorderedImage of(Source source, Region held, Border border, Double4 fill, Chunk chunk) {
        Size size = source.header().size();
        return new BorderedImage(
                held.isWithin(size) ? chunk.image(source, chunk.frame(), held) : wrapped(source, held, chunk),
                Dimensionality.of(size),
                new BorderedAxis(border, size.width(), Span.of(held, Axis.X)),
                new BorderedAxis(border, size.height(), Span.of(held, Axis.Y)),
                new BorderedAxis(border, size.depth(), Span.of(held, Axis.Z)),
                Fill.of(source.header().format(), fill));
    }

    /** Joins the pieces, from the source's end and from its beginning, of a region that wraps around. */
    private static Image wrapped(Source source, Region held, Chunk chunk) {
        Size size = source.header().size();
        Image joined = chunk.scratch(source.header().format(), held.sizeIn(size));
        Span columns = Span.of(held, Axis.X);
        Span rows = Span.of(held, Axis.Y);
        Span slices = Span.of(held, Axis.Z);
        for (Span z : slices.unwrapped(size.depth())) {
            for (Span y : rows.unwrapped(size.height())) {
                for (Span x : columns.unwrapped(size.width())) {
                    Image piece = chunk.image(source, chunk.frame(), Span.region(x, y, z));
                    Int4 at = new Int4(columns.offsetOf(x), rows.offsetOf(y), slices.offsetOf(z), 0);
                    chunk.runFirst(Task.forEach(
                            x.length(),
                            y.length(),
                            z.length(),
                            (i, j, k) -> joined.set(at.x() + i, at.y() + j, at.z() + k, piece.getBits4(i, j, k))));
                }
            }
        }
        return joined;
    }

    /** Returns the same pixels under the border that costs least, for reads that stay within the source. */
    BorderedImage clamped() {
        return new BorderedImage(image, dimensionality, x.clamped(), y.clamped(), z.clamped(), fill);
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

    public Bits4 nearest(Place place) {
        int slice = place.z().nearest();
        return copy(place.x(slice).nearest(), place.y(slice).nearest(), slice);
    }

    /** Tells whether there is nothing but a constant border within some distance of a point. */
    boolean isFillAround(Point point, double distance) {
        return x.isFillAround(point.x(), distance)
                || y.isFillAround(point.y(), distance)
                || z.isFillAround(point.z(), distance);
    }

    /** Tells the same in integers. */
    boolean isFillAround(Place place, int distance) {
        return x.isFillBetween(place.x(0).cell() - distance, place.x(0).cell() + distance)
                || y.isFillBetween(place.y(0).cell() - distance, place.y(0).cell() + distance)
                || z.isFillBetween(place.z().cell() - distance, place.z().cell() + distance);
    }

    /** Returns the stored numbers of the pixel at these {@linkplain BorderedAxis positions}. */
    Double4 read(int atX, int atY, int atZ, Precision precision) {
        Double4 pixel = image.getDouble4(x.index(atX), y.index(atY), slice(atZ));
        return precision.choose(isFill(atX, atY, atZ), fillNumbers(), pixel);
    }

    /** Returns the same at {@linkplain BorderedAxis#unfolded unfolded} positions, in single precision. */
    Double4 readUnfolded(int atX, int atY, int atZ) {
        return (x.repeats() ? clamped() : this).read(atX, atY, atZ, Precision.SINGLE);
    }

    /** Returns the same for a format of integers. */
    Int4 readInts(int atX, int atY, int atZ) {
        Int4 pixel = heldInts(atX, atY, atZ);
        Int4 other = fill.ints();
        return isFill(atX, atY, atZ) ? other : pixel;
    }

    /** Returns the same, but any pixel in the place of the fill. */
    Int4 heldInts(int atX, int atY, int atZ) {
        return image.getInt4(x.index(atX), y.index(atY), slice(atZ));
    }

    Double4 fillNumbers() {
        return image.format().decode(fill.bits());
    }

    private int slice(int atZ) {
        return dimensionality == Dimensionality.PLANE ? 0 : z.index(atZ);
    }

    private boolean isFill(int atX, int atY, int atZ) {
        return (x.fillSign(atX) | y.fillSign(atY) | (dimensionality == Dimensionality.PLANE ? 0 : z.fillSign(atZ))) < 0;
    }
}
