package dev.texel.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;

/**
 * Where an image's pixels lie in the world: a matrix from (x, y, z) to three lengths, and their unit. Pixel centres
 * are on integers. A picture has a third axis too, which is its normal.
 *
 * {@snippet :
 * Geometry voxels = Geometry.ofSpacing(0.25, 0.25, 2, "µm");
 * double millimetres = voxels.inUnit("mm").spacing()[2];
 * }
 */
public final class Geometry {
    private static final Map<String, Double> NANOMETRES =
            Map.of("pm", 1e-3, "Å", 0.1, "nm", 1.0, "µm", 1e3, "mm", 1e6, "cm", 1e7, "inch", 2.54e7, "m", 1e9);

    /**
     * What the three lengths are measured along.
     *
     * {@snippet :
     * Geometry asInItk = Geometry.of(Geometry.World.RAS, "mm", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0).inWorld(Geometry.World.LPS);
     * }
     */
    public enum World {
        /** The axes of the image as it was first read. Only the spacing was measured. */
        IMAGE,
        /** An instrument's axes. */
        STAGE,
        /** Towards a patient's right, front and top, as in NIfTI. */
        RAS,
        /** Towards a patient's left, back and top, as in DICOM and ITK. */
        LPS;

        /** Tells whether the axes are a patient's. */
        public boolean isAnatomical() {
            return this == RAS || this == LPS;
        }
    }

    private final World world;
    private final String unit;
    private final double[] matrix;
    private final boolean guessesZ;

    private Geometry(World world, String unit, double[] matrix, boolean guessesZ) {
        this.guessesZ = guessesZ;
        this.world = Objects.requireNonNull(world, "world");
        this.unit = symbol(unit);
        this.matrix = Arrays.stream(matrix).map(number -> number + 0.0).toArray(); // so that -0 equals 0
    }

    /**
     * Returns a grid along the image's own axes, with the first pixel at 0.
     *
     * @param unit such as {@code "µm"}, {@code "um"}, {@code "mm"} or {@code "inch"}; empty if it is not known
     */
    public static Geometry ofSpacing(double x, double y, double z, String unit) {
        return of(World.IMAGE, unit, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0).withSpacing(x, y, z);
    }

    /** Returns the geometry of a 3 × 4 matrix, given row by row. Its last column is the first pixel's place. */
    public static Geometry of(World world, String unit, double... matrix) {
        if (matrix.length != 12 || !Arrays.stream(matrix).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("a geometry has 12 finite numbers, not " + Arrays.toString(matrix));
        }
        Geometry geometry = new Geometry(world, unit, matrix, false);
        requireSpacing(geometry.spacing());
        return geometry;
    }

    /** Returns what the lengths are measured along. */
    public World world() {
        return world;
    }

    /** Returns the unit's symbol, or an empty string if it is not known. */
    public String unit() {
        return unit;
    }

    /** Returns the 3 × 4 matrix, row by row. */
    public double[] matrix() {
        return matrix.clone();
    }

    /** Returns the distances between neighbours along x, y and z. */
    public double[] spacing() {
        double[] spacing = new double[3];
        Arrays.setAll(spacing, i -> length(matrix[i], matrix[4 + i], matrix[8 + i]));
        return spacing;
    }

    /** The length of a slanted step is rounded a little, so that a turn does not make 0.25 into 0.25000000000000006. */
    private static double length(double x, double y, double z) {
        double length = StrictMath.hypot(StrictMath.hypot(x, y), z);
        boolean straight = length == Math.abs(x) || length == Math.abs(y) || length == Math.abs(z);
        return straight || Double.isInfinite(length)
                ? length
                : new BigDecimal(length).round(new MathContext(14)).doubleValue();
    }

    /** Returns the place of the first pixel's centre. */
    public double[] origin() {
        return new double[] {matrix[3], matrix[7], matrix[11]};
    }

    /** Returns the 3 × 3 matrix, row by row, whose columns are the directions of x, y and z. */
    public double[] direction() {
        double[] spacing = spacing();
        double[] direction = new double[9];
        Arrays.setAll(direction, i -> matrix[i / 3 * 4 + i % 3] / spacing[i % 3]);
        return direction;
    }

    /** Tells whether x, y and z run along the world's three axes, in that order and forwards. */
    public boolean isAlongAxes() {
        return Arrays.equals(direction(), new double[] {1, 0, 0, 0, 1, 0, 0, 0, 1});
    }

    /**
     * Tells whether the spacing along z only stands in for one that the file does not give. Operations that need the
     * true one refuse such a volume. It plays no part in {@link #equals}, which compares places.
     */
    public boolean guessesZ() {
        return guessesZ;
    }

    /** Returns this geometry with its spacing along z marked as a guess, or as known. */
    public Geometry withGuessedZ(boolean guessed) {
        return new Geometry(world, unit, matrix, guessed);
    }

    /** Returns this origin and direction with another spacing. */
    public Geometry withSpacing(double x, double y, double z) {
        double[] spacing = {x, y, z};
        requireSpacing(spacing);
        double[] direction = direction();
        double[] spaced = new double[12];
        Arrays.setAll(spaced, i -> i % 4 == 3 ? matrix[i] : direction[i / 4 * 3 + i % 4] * spacing[i % 4]);
        return new Geometry(world, unit, spaced, false);
    }

    /**
     * Returns the same places in another unit. If this one's is not known, its numbers are taken to be in that unit.
     *
     * @throws IllegalArgumentException if one of two different units is no length, such as "pixel"
     */
    public Geometry inUnit(String other) {
        String symbol = symbol(other);
        if (unit.isEmpty() || symbol.isEmpty() || symbol.equals(unit)) {
            return new Geometry(world, symbol.isEmpty() ? unit : symbol, matrix, guessesZ);
        }
        double from = nanometres(unit);
        double to = nanometres(symbol);
        return new Geometry(
                world,
                symbol,
                Arrays.stream(matrix).map(number -> number * from / to).toArray(),
                guessesZ);
    }

    /** Returns the same places in RAS or in LPS. If either world is no patient's, the numbers stay as they are. */
    public Geometry inWorld(World other) {
        boolean turns = world != other && world.isAnatomical() && other.isAnatomical();
        double[] turned = new double[12];
        Arrays.setAll(turned, i -> turns && i < 8 ? -matrix[i] : matrix[i]);
        return new Geometry(other, unit, turned, guessesZ);
    }

    /** Returns the length of the unit in metres, if it is a known length. */
    public OptionalDouble unitInMetres() {
        return NANOMETRES.containsKey(unit) ? OptionalDouble.of(nanometres(unit) / 1e9) : OptionalDouble.empty();
    }

    /** Returns the geometry of the part of the image that starts at a pixel. */
    Geometry from(int x, int y, int z) {
        double[] moved = matrix();
        for (int row = 0; row < 12; row += 4) {
            moved[row + 3] += matrix[row] * x + matrix[row + 1] * y + matrix[row + 2] * z;
        }
        return new Geometry(world, unit, moved, guessesZ);
    }

    private static void requireSpacing(double[] spacing) {
        if (!Arrays.stream(spacing).allMatch(step -> step > 0 && Double.isFinite(step))) {
            throw new IllegalArgumentException("a spacing must be finite and above 0, not " + Arrays.toString(spacing));
        }
    }

    private static double nanometres(String unit) {
        Double length = NANOMETRES.get(unit);
        if (length == null) {
            throw new IllegalArgumentException(
                    "'%s' is no unit of length: those are pm, Å, nm, µm (or um), mm, cm, m and inch".formatted(unit));
        }
        return length;
    }

    /** Returns the one spelling that is used here. A unit that is not known stays as it is. */
    private static String symbol(String unit) {
        return switch (unit.strip().toLowerCase(Locale.ROOT).replaceFirst("(meter|metre)s?$", "metre")) {
            case "um", "µm", "μm", "micron", "microns", "micrometre" -> "µm";
            case "å", "angstrom", "angstroms" -> "Å";
            case "nanometre" -> "nm";
            case "millimetre" -> "mm";
            case "centimetre" -> "cm";
            case "metre" -> "m";
            case "in", "inch", "inches" -> "inch";
            default -> unit.strip();
        };
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Geometry that
                && world == that.world
                && unit.equals(that.unit)
                && Arrays.equals(matrix, that.matrix);
    }

    @Override
    public int hashCode() {
        return List.of(world, unit, Arrays.hashCode(matrix)).hashCode();
    }

    @Override
    public String toString() {
        return "Geometry[" + world + ", " + Arrays.toString(matrix) + (unit.isEmpty() ? "" : " " + unit) + "]";
    }
}
