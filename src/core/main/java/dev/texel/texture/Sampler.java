package dev.texel.texture;

import dev.texel.data.Float4;
import dev.texel.data.Pixel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a texture reads its image: an immutable value. A new sampler clamps, takes {@link Coordinates#PIXEL} coordinates
 * and reads {@link ReadMode#SCALED}. Settings that do not suit each other or the image are refused when the texture is
 * made, so they can be given in any order.
 *
 * {@snippet :
 * Sampler onWhite = Sampler.linear().withAddress(Address.BORDER).withBorder(Float4.all(1));
 * }
 */
public final class Sampler {
    /** The hardware keeps no larger bias or bound. */
    private static final float LOD_LIMIT = 15;

    private final Reading reading;
    private final Outside outside;
    private final Detail detail;

    private record Reading(Filter filter, Coordinates coordinates, ReadMode readMode) {}

    private record Outside(Address x, Address y, Address z, Pixel border, CubeEdges cubeEdges) {}

    private record Detail(MipFilter filter, float bias, float min, float max) {}

    private Sampler(Reading reading, Outside outside, Detail detail) {
        this.reading = reading;
        this.outside = outside;
        this.detail = detail;
    }

    /** Returns a new sampler with this filter. Its mipmap filter is linear if this one is. */
    public static Sampler of(Filter filter) {
        return new Sampler(
                new Reading(Objects.requireNonNull(filter, "filter"), Coordinates.PIXEL, ReadMode.SCALED),
                new Outside(Address.CLAMP, Address.CLAMP, Address.CLAMP, Float4.ZERO, CubeEdges.SEAMLESS),
                new Detail(filter == Filter.LINEAR ? MipFilter.LINEAR : MipFilter.POINT, 0, 0, LOD_LIMIT));
    }

    /** Returns a sampler that reads the texel in which a point lies. */
    public static Sampler point() {
        return of(Filter.POINT);
    }

    /** Returns a sampler with the hardware's linear filter, which rounds a position to 1/256 of a texel. */
    public static Sampler linear() {
        return of(Filter.LINEAR);
    }

    /**
     * Returns a sampler that interpolates linearly in floating point, for images of any format. At a texel's centre it
     * gives that texel exactly, whatever its neighbours hold.
     */
    public static Sampler precise() {
        return of(Filter.PRECISE);
    }

    /** Returns a sampler like {@link #precise()} that interpolates with a Catmull-Rom spline. */
    public static Sampler cubic() {
        return of(Filter.CUBIC);
    }

    /** Returns this sampler with another filter. The mipmap filter stays as it is. */
    public Sampler withFilter(Filter filter) {
        return with(new Reading(Objects.requireNonNull(filter, "filter"), coordinates(), readMode()));
    }

    /** Returns this sampler with another unit of coordinates. */
    public Sampler withCoordinates(Coordinates coordinates) {
        return with(new Reading(filter(), Objects.requireNonNull(coordinates, "coordinates"), readMode()));
    }

    /** Returns this sampler with another read mode. */
    public Sampler withReadMode(ReadMode readMode) {
        return with(new Reading(filter(), coordinates(), Objects.requireNonNull(readMode, "readMode")));
    }

    /** Returns this sampler with one address mode for every axis. */
    public Sampler withAddress(Address all) {
        return withAddress(all, all, all);
    }

    /** Returns this sampler with these address modes for x and y. */
    public Sampler withAddress(Address x, Address y) {
        return withAddress(x, y, addressZ());
    }

    /** Returns this sampler with an address mode for each axis. */
    public Sampler withAddress(Address x, Address y, Address z) {
        return with(new Outside(
                Objects.requireNonNull(x, "x"),
                Objects.requireNonNull(y, "y"),
                Objects.requireNonNull(z, "z"),
                border(),
                cubeEdges()));
    }

    /**
     * Returns this sampler with the colour that {@link Address#BORDER} gives, which is first rounded to a texel of the
     * image's format. As with any {@link Pixel}, a {@code Float4} is scaled, and the other kinds
     * hold what is stored.
     */
    public Sampler withBorder(Pixel colour) {
        return with(
                new Outside(addressX(), addressY(), addressZ(), Objects.requireNonNull(colour, "colour"), cubeEdges()));
    }

    /** Returns this sampler with another rule for the edges of a cubemap's faces. */
    public Sampler withCubeEdges(CubeEdges edges) {
        return with(new Outside(addressX(), addressY(), addressZ(), border(), Objects.requireNonNull(edges, "edges")));
    }

    /** Returns this sampler with another filter between mipmap levels. */
    public Sampler withMipFilter(MipFilter filter) {
        return with(new Detail(Objects.requireNonNull(filter, "filter"), lodBias(), minLod(), maxLod()));
    }

    /** Returns this sampler with a number from -15 to 15 that is added to each level of detail. */
    public Sampler withLodBias(float bias) {
        if (Float.isNaN(bias) || Math.abs(bias) > LOD_LIMIT) {
            throw new IllegalArgumentException("the level of detail's bias must be from -15 to 15, not " + bias);
        }
        return with(new Detail(mipFilter(), bias, minLod(), maxLod()));
    }

    /** Returns this sampler with bounds, from 0 to 15, on the level of detail after its bias. */
    public Sampler withLodRange(float min, float max) {
        boolean ordered = 0 <= min && min <= max && max <= LOD_LIMIT;
        if (!ordered) {
            throw new IllegalArgumentException(
                    "the range of levels of detail must lie within 0 to 15, but is %s to %s".formatted(min, max));
        }
        return with(new Detail(mipFilter(), lodBias(), min, max));
    }

    private Sampler with(Reading changed) {
        return new Sampler(changed, outside, detail);
    }

    private Sampler with(Outside changed) {
        return new Sampler(reading, changed, detail);
    }

    private Sampler with(Detail changed) {
        return new Sampler(reading, outside, changed);
    }

    /** Returns the filter. */
    public Filter filter() {
        return reading.filter;
    }

    /** Returns the unit of coordinates. */
    public Coordinates coordinates() {
        return reading.coordinates;
    }

    /** Returns the read mode. */
    public ReadMode readMode() {
        return reading.readMode;
    }

    /** Returns the address mode of x. */
    public Address addressX() {
        return outside.x;
    }

    /** Returns the address mode of y. */
    public Address addressY() {
        return outside.y;
    }

    /** Returns the address mode of z. */
    public Address addressZ() {
        return outside.z;
    }

    /** Returns the border colour. */
    public Pixel border() {
        return outside.border;
    }

    /** Returns the rule for the edges of a cubemap's faces. */
    public CubeEdges cubeEdges() {
        return outside.cubeEdges;
    }

    /** Returns the filter between mipmap levels. */
    public MipFilter mipFilter() {
        return detail.filter;
    }

    /** Returns what is added to each level of detail. */
    public float lodBias() {
        return detail.bias;
    }

    /** Returns the least level of detail. */
    public float minLod() {
        return detail.min;
    }

    /** Returns the greatest level of detail. */
    public float maxLod() {
        return detail.max;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sampler that
                && reading.equals(that.reading)
                && outside.equals(that.outside)
                && detail.equals(that.detail);
    }

    @Override
    public int hashCode() {
        return Objects.hash(reading, outside, detail);
    }

    @Override
    public String toString() {
        return "Sampler[" + reading + ", " + outside + ", " + detail + "]";
    }
}
