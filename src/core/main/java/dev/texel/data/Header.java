package dev.texel.data;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * All that is known of a dataset but its pixels. It is immutable.
 *
 * <p>A dataset is one or more <em>frames</em>: pictures or volumes of one format and size, one for each point of its
 * {@linkplain Dimension dimensions}.
 *
 * {@snippet :
 * Header embryo = Header.of(Format.GREY16, Size.of(2048, 512, 800))
 *         .withLength(Dimension.CHANNEL, 2)
 *         .withNames(Dimension.CHANNEL, List.of("actin", "nuclei"))
 *         .withGeometry(Geometry.ofSpacing(0.104, 0.104, 0.4, "µm"));
 * String axes = embryo.axes(); // CZYX
 * }
 */
public final class Header {
    private final Format format;
    private final Size size;
    private final OuterAxes outer;
    private final Optional<Geometry> geometry;
    private final OptionalDouble timeStep;
    private final Meaning meaning;
    private final List<Metadata> metadata;

    private Header(
            Format format,
            Size size,
            OuterAxes outer,
            Optional<Geometry> geometry,
            OptionalDouble timeStep,
            Meaning meaning,
            List<Metadata> metadata) {
        this.format = format;
        this.size = size;
        this.outer = outer.withDepth(size.dimensions() == 3);
        this.geometry = geometry;
        this.timeStep = timeStep;
        this.meaning = meaning;
        this.metadata = metadata;
    }

    /** Returns the header of one frame, of which nothing else is known. */
    public static Header of(Format format, Size size) {
        Meaning plain = Meaning.of(format.component());
        return new Header(format, size, OuterAxes.NONE, Optional.empty(), OptionalDouble.empty(), plain, List.of());
    }

    /** Returns what one pixel holds. */
    public Format format() {
        return format;
    }

    /**
     * Returns this header for other pixels. A new type gets its own white, unless the old one had none; alpha and
     * palettes go if the channels cannot have them.
     */
    public Header withFormat(Format other) {
        Meaning fitted = meaning.withAlpha(other.channels() % 2 == 0 ? alpha() : Alpha.NONE)
                .withPalettes(other.channels() <= 2 ? palettes() : List.of())
                .withLabels(holdsLabels() && other.channels() == format.channels());
        if (other.component() != format.component() && white().isPresent()) {
            fitted = fitted.withWhite(other.component().white());
        }
        return new Header(other, size, outer, geometry, timeStep, fitted, metadata);
    }

    /** Returns the size of one frame. */
    public Size size() {
        return size;
    }

    /** Returns this header with frames of another size. The geometry stays. */
    public Header withSize(Size other) {
        return new Header(format, other, outer, geometry, timeStep, meaning, metadata);
    }

    /**
     * Returns the letters of the axes, slowest first, as in {@code TZCYX}. A last {@code S} stands for the channels
     * within a pixel.
     */
    public String axes() {
        return outer.order() + (size.dimensions() > 1 ? "YX" : "X") + (format.channels() > 1 ? "S" : "");
    }

    /**
     * Returns this header with its planes in another order. Letters of axes that it lacks are ignored, and Y, X and S
     * are always last.
     */
    public Header withOrder(String letters) {
        return with(outer.inOrder(letters));
    }

    /** Tells whether the dataset has a dimension, even if that is only 1 long. */
    public boolean has(Dimension dimension) {
        return outer.lengths().containsKey(dimension);
    }

    /** Returns the length of a dimension, which is 1 if the dataset lacks it. */
    public int length(Dimension dimension) {
        return outer.length(dimension);
    }

    /** Returns this header with a dimension added, or of another length. */
    public Header withLength(Dimension dimension, int length) {
        OuterAxes axes = outer.withLength(dimension, length);
        if (length < 1 || axes.frames() > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a dataset has 1 to %,d frames, so its axis %s cannot be %,d long"
                    .formatted(Integer.MAX_VALUE, dimension.letter(), length));
        }
        return with(axes);
    }

    /** Returns this header without a dimension. */
    public Header without(Dimension dimension) {
        return with(outer.without(dimension));
    }

    /** Returns the name of each point of a dimension, such as each channel's, or no names. */
    public List<String> names(Dimension dimension) {
        return outer.names().getOrDefault(dimension, List.of());
    }

    /** Returns this header with a name for each point of a dimension, or with none. */
    public Header withNames(Dimension dimension, List<String> names) {
        if (!names.isEmpty() && names.size() != length(dimension)) {
            throw new IllegalArgumentException("the axis %s is %d long, but was given %d names"
                    .formatted(dimension.letter(), length(dimension), names.size()));
        }
        return with(outer.withNames(dimension, names));
    }

    /** Returns the number of frames. They are counted by channel first, then by time, page and position. */
    public int frames() {
        return (int) outer.frames();
    }

    /** Returns the bytes that all frames would take as images. It is a double, as a header can describe more than 2⁶³. */
    public double bytes() {
        return (double) size.width() * size.height() * size.depth() * frames() * format.pixelBytes();
    }

    /** Returns where a frame lies along a dimension. */
    public int index(int frame, Dimension dimension) {
        return outer.index(frame, dimension);
    }

    /** Returns by how much a frame's number grows with one step along a dimension. */
    public int stride(Dimension dimension) {
        return outer.stride(dimension);
    }

    /** Returns the place of a frame's slice among all planes, when they lie in the order of {@link #axes()}. */
    public long plane(int frame, int z) {
        return outer.plane(frame, z, size.depth());
    }

    /**
     * Returns the size of an image that holds all frames, with their {@linkplain #plane planes} along z.
     *
     * @throws IllegalArgumentException if that is too deep for an image
     */
    public Size stackedSize() {
        long planes = (long) size.depth() * frames();
        if (planes > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("%s has %,d planes, which no image can hold".formatted(this, planes));
        }
        return frames() == 1 ? size : Size.of(size.width(), size.height(), (int) planes);
    }

    /** Returns where the pixels lie, if that is known. All frames share it. */
    public Optional<Geometry> geometry() {
        return geometry;
    }

    /** Returns this header with a geometry. */
    public Header withGeometry(Geometry other) {
        return new Header(format, size, outer, Optional.of(other), timeStep, meaning, metadata);
    }

    /** Returns this header with nothing said of where its pixels lie. */
    public Header withoutGeometry() {
        return new Header(format, size, outer, Optional.empty(), timeStep, meaning, metadata);
    }

    /** Returns the seconds from one time point to the next, if that is known. */
    public OptionalDouble timeStep() {
        return has(Dimension.TIME) ? timeStep : OptionalDouble.empty();
    }

    /** Returns this header with time points this many seconds apart. */
    public Header withTimeStep(double seconds) {
        return new Header(format, size, outer, geometry, positive("time step", seconds), meaning, metadata);
    }

    /** Returns the meaning of the last channel. */
    public Alpha alpha() {
        return meaning.alpha();
    }

    /** Returns this header with another meaning of the last channel, which must be the second or the fourth. */
    public Header withAlpha(Alpha other) {
        if (Objects.requireNonNull(other, "alpha") != Alpha.NONE && format.channels() % 2 == 1) {
            throw new IllegalArgumentException("alpha needs two or four channels, but the format is " + format);
        }
        return with(meaning.withAlpha(other));
    }

    /**
     * Returns the stored number of full intensity, such as 4,095 for 12 bits. Measurements have none, nor have
     * calibrated values. By default it is {@linkplain Component#white() the type's}.
     */
    public OptionalDouble white() {
        return calibration().equals(Calibration.NONE) ? meaning.white() : OptionalDouble.empty();
    }

    /** Returns this header with another number for full intensity. */
    public Header withWhite(double stored) {
        return with(meaning.withWhite(positive("white", stored)));
    }

    /** Returns this header for measurements, whose numbers a change of type keeps. */
    public Header withoutWhite() {
        return with(meaning.withWhite(OptionalDouble.empty()));
    }

    /** Returns the line from stored numbers to values. */
    public Calibration calibration() {
        return meaning.calibration();
    }

    /** Returns this header with another line from stored numbers to values. */
    public Header withCalibration(Calibration other) {
        return with(meaning.withCalibration(Objects.requireNonNull(other, "calibration")));
    }

    /** Returns no palette, one for all frames, or one for each point of {@link Dimension#CHANNEL}. */
    public List<Palette> palettes() {
        return meaning.palettes();
    }

    /** Returns this header with no palette, one for all frames, or one for each channel. */
    public Header withPalettes(List<Palette> palettes) {
        if (!palettes.isEmpty() && format.channels() > 2) {
            throw new IllegalArgumentException("a palette is for grey pixels, but the format is " + format);
        }
        if (palettes.size() > 1 && palettes.size() != length(Dimension.CHANNEL)) {
            throw new IllegalArgumentException(
                    "there are %d channels, but %d palettes".formatted(length(Dimension.CHANNEL), palettes.size()));
        }
        return with(meaning.withPalettes(palettes));
    }

    /** Tells whether the numbers are indices into a palette, which must not be blended. */
    public boolean isIndexed() {
        return palettes().stream().anyMatch(palette -> !palette.isForDisplay());
    }

    /**
     * Tells whether the numbers are labels, which name objects. Warps then take the nearest pixel unless a filter is
     * named, and a result that blends them holds labels no longer.
     */
    public boolean holdsLabels() {
        return meaning.labels();
    }

    /** Returns this header for labels, or for amounts. Labels lose their white, so that a change of type keeps them. */
    public Header withLabels(boolean labels) {
        return with(meaning.withLabels(labels).withWhite(labels ? OptionalDouble.empty() : meaning.white()));
    }

    /** Tells whether 0 is shown as white, and larger numbers as darker. */
    public boolean isInverted() {
        return meaning.inverted();
    }

    /** Returns this header with 0 shown as white, or as black. */
    public Header withInverted(boolean inverted) {
        return with(meaning.withInverted(inverted));
    }

    /** Returns a copy of the ICC colour profile. */
    public Optional<byte[]> profile() {
        return meaning.profile().map(bytes -> {
            byte[] copy = new byte[bytes.capacity()];
            bytes.get(0, copy);
            return copy;
        });
    }

    /** Returns this header with an ICC colour profile. */
    public Header withProfile(byte[] icc) {
        return with(meaning.withProfile(Optional.of(ByteBuffer.wrap(icc.clone()))));
    }

    /** Returns this header with no ICC colour profile. */
    public Header withoutProfile() {
        return with(meaning.withProfile(Optional.empty()));
    }

    /** Returns what else the file said. */
    public List<Metadata> metadata() {
        return metadata;
    }

    /** Returns the first entry of the metadata that is of a class. */
    public <M extends Metadata> Optional<M> metadata(Class<M> kind) {
        return metadata.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }

    /** Returns this header with other metadata, and with its own {@linkplain Metadata.Role#GUARD guards}. */
    public Header withMetadata(List<? extends Metadata> entries) {
        Stream<Metadata> kept =
                metadata.stream().filter(entry -> entry.role() == Metadata.Role.GUARD && !entries.contains(entry));
        return new Header(
                format,
                size,
                outer,
                geometry,
                timeStep,
                meaning,
                Stream.concat(entries.stream(), kept).toList());
    }

    /** Returns this header without EXIF and all other metadata that does not change how the picture looks. */
    public Header stripped() {
        return withMetadata(metadata.stream()
                .filter(entry -> entry.role() == Metadata.Role.COLOUR_SPACE)
                .toList());
    }

    /** Returns this header with one more entry of metadata. */
    public Header plus(Metadata entry) {
        return withMetadata(Stream.concat(metadata.stream(), Stream.of(entry)).toList());
    }

    /** Returns the format, the size and the axes alone. */
    Header shape() {
        return of(format, size).with(outer);
    }

    /** Returns the header of a region of the {@linkplain #stackedSize stacked planes}, which is one frame. */
    Header cropped(Region region, Size partSize) {
        int z = region.z() % size.depth();
        boolean inOneFrame = z + region.depth() <= size.depth() && plane(0, size.depth() - 1) == size.depth() - 1;
        Optional<Geometry> moved = geometry.filter(_ -> inOneFrame).map(whole -> whole.from(region.x(), region.y(), z));
        Header part = new Header(format, partSize, outer, moved, timeStep, meaning, metadata)
                .with(frames() == 1 ? outer : OuterAxes.NONE);
        return Lineage.withSlices(this, part, z, frames() == 1 ? 1 : 0);
    }

    /** Palettes of single channels go with a change in the number of channels, as their names do. */
    private Header with(OuterAxes axes) {
        boolean fit = palettes().size() <= 1 || palettes().size() == axes.length(Dimension.CHANNEL);
        return new Header(
                format, size, axes, geometry, timeStep, fit ? meaning : meaning.withPalettes(List.of()), metadata);
    }

    private Header with(Meaning other) {
        return new Header(format, size, outer, geometry, timeStep, other, metadata);
    }

    private static OptionalDouble positive(String name, double number) {
        if (!(number > 0 && Double.isFinite(number))) {
            throw new IllegalArgumentException("the %s must be finite and above 0, not %s".formatted(name, number));
        }
        return OptionalDouble.of(number);
    }

    private List<Object> parts() {
        return List.of(format, size, outer, geometry, timeStep(), meaning, metadata);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Header that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    /** Returns the size and the format, and the lengths of the dimensions: {@code 512 x 512, uint16, C=2, T=10}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(size + ", " + format);
        for (Dimension dimension : Dimension.values()) {
            text.append(has(dimension) ? ", " + dimension.letter() + "=" + length(dimension) : "");
        }
        return text.toString();
    }
}
