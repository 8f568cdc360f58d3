package dev.texel.ct;

import dev.texel.ct.geometry.Arc;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Vec3;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The geometry of a CT scan: where the source and the detector stand in each view. It is immutable.
 *
 * {@snippet :
 * Scan scan = Scan.cone(Size.of(768, 768), 0.2, 300, 600, Scan.evenAngles(720, 360)).withUnit("mm").withCentre(380.25);
 * Header volume = scan.volume(Size.of(512, 512, 512), 0.1);
 * }
 *
 * <p>The conventions are ASTRA's, but for angles, which are in degrees:
 *
 * <ul>
 *   <li>The object stands still, and the scanner turns about the z axis, from x towards y.
 *   <li>At the angle θ, rays run along (−sin θ, cos θ, 0), and the detector's columns count along (cos θ, sin θ, 0). So
 *       at 0° the source is on the negative y axis, and columns count along x.
 *   <li>The detector's rows count along z, as a volume's slices do.
 *   <li>Pixel centres are on integers, so the middle of 768 columns is 383.5.
 *   <li>Projections have a page for each view. With one row, they may also be one picture with a row for each view.
 * </ul>
 *
 * <p>A volume's {@link Geometry} places it. One in the world {@code STAGE} is in the scanner's coordinates, and may be
 * shifted or turned. Of any other only the spacing counts, and the volume's middle is at the origin. A volume with no
 * geometry has the spacing of {@link #volume()}.
 */
public final class Scan {
    /**
     * How the rays of a view spread.
     *
     * {@snippet :
     * boolean magnifies = Scan.parallel(Size.of(512, 1), 1, Scan.evenAngles(400, 180)).beam() != Scan.Beam.PARALLEL;
     * }
     */
    public enum Beam {
        /** All have one direction. */
        PARALLEL,
        /** Each row of the detector has a source of its own, which is moved from the view's as the row is from the middle. */
        FAN,
        /** All start from one point. */
        CONE
    }

    private final int columns;
    private final int rows;
    private final String unit;
    private final List<Pose> poses;
    private final Optional<Orbit> orbit;

    private record Orbit(double sourceDistance, double detectorDistance, List<Double> degrees) {}

    private Scan(int columns, int rows, String unit, List<Pose> poses, Optional<Orbit> orbit) {
        if (poses.isEmpty()) {
            throw new IllegalArgumentException("a scan needs at least one view");
        }
        for (int view = 0; view < poses.size(); view++) {
            double volume = poses.get(view).basis().volume();
            if (volume == 0
                    || !Double.isFinite(volume + poses.get(view).middle().length())) {
                throw new IllegalArgumentException(
                        "view %d has a number that is not finite, pixels of no area, or rays that run along its detector"
                                .formatted(view));
            }
        }
        this.columns = columns;
        this.rows = rows;
        this.unit = unit;
        this.poses = poses;
        this.orbit = orbit;
    }

    /** Returns a circular scan with parallel rays and square pixels. The detector's middle is at the origin. */
    public static Scan parallel(Size detector, double pixelSize, double[] degrees) {
        double far = Double.POSITIVE_INFINITY;
        return circular(Beam.PARALLEL, detector, pixelSize, new Orbit(far, far, listed(degrees)));
    }

    /**
     * Returns a circular scan in which each row of a flat detector sees one slice. The pixels are square.
     *
     * @param sourceDistance from the source to the axis
     * @param detectorDistance from the source to the detector
     */
    public static Scan fan(
            Size detector, double pixelSize, double sourceDistance, double detectorDistance, double[] degrees) {
        return circular(Beam.FAN, detector, pixelSize, orbit(sourceDistance, detectorDistance, degrees));
    }

    /**
     * Returns a circular scan whose source is in the plane z = 0. The detector is flat, and its pixels are square.
     *
     * @param sourceDistance from the source to the axis
     * @param detectorDistance from the source to the detector
     */
    public static Scan cone(
            Size detector, double pixelSize, double sourceDistance, double detectorDistance, double[] degrees) {
        return circular(Beam.CONE, detector, pixelSize, orbit(sourceDistance, detectorDistance, degrees));
    }

    /**
     * Returns a scan along any path, such as a helix.
     *
     * @param vectors twelve numbers for each view, as in ASTRA's {@code cone_vec} and {@code parallel3d_vec}: x, y and z
     *     of the source (or of the rays' direction, if they are parallel), of the detector's middle, of the step from
     *     one column to the next, and of that from one row to the next
     */
    public static Scan ofVectors(Beam beam, Size detector, double[] vectors) {
        if (vectors.length % 12 != 0) {
            throw new IllegalArgumentException("a view has 12 numbers, so there cannot be " + vectors.length);
        }
        Objects.requireNonNull(beam, "beam");
        return of(
                detector,
                IntStream.iterate(0, i -> i < vectors.length, i -> i + 12)
                        .mapToObj(i -> new Pose(
                                beam,
                                Vec3.at(vectors, i),
                                Vec3.at(vectors, i + 3),
                                Vec3.at(vectors, i + 6),
                                Vec3.at(vectors, i + 9))),
                Optional.empty());
    }

    /** Returns angles that are evenly spaced from 0 over an arc, without its end. A negative arc turns the other way. */
    public static double[] evenAngles(int views, double arc) {
        return IntStream.range(0, views).mapToDouble(view -> arc * view / views).toArray();
    }

    /** Returns this scan with a name for the unit of its lengths, which volumes are then converted to. */
    public Scan withUnit(String name) {
        return new Scan(columns, rows, Geometry.ofSpacing(1, 1, 1, name).unit(), poses, orbit);
    }

    /** Returns this scan with pixels of another size. The detector's middle stays. */
    public Scan withPixelSize(double width, double height) {
        requirePositive("a pixel's width", width);
        requirePositive("a pixel's height", height);
        return with(pose -> pose.withDetector(
                pose.middle(),
                pose.across().unit().times(width),
                pose.down().unit().times(height)));
    }

    /** Returns this scan with the detector moved along its rows, so that the axis meets z = 0 in this column. */
    public Scan withCentre(double column) {
        double wanted = column - (columns - 1) / 2.0;
        return with(pose ->
                pose.withDetector(pose.pixel(pose.shadow(Vec3.ZERO).x() - wanted, 0), pose.across(), pose.down()));
    }

    /** Returns this scan with the detector moved in its plane, by a number of pixels towards its last column and row. */
    public Scan shifted(double byColumns, double byRows) {
        return with(pose -> {
            Vec3 source = beam() == Beam.FAN ? pose.source().plus(pose.down().times(byRows)) : pose.source();
            return new Pose(beam(), source, pose.pixel(byColumns, byRows), pose.across(), pose.down());
        });
    }

    /**
     * Returns this scan with the detector turned about its middle, by three angles in degrees, in this order.
     *
     * @param roll within its plane: the last column moves towards the last row
     * @param pitch about its middle row: the last row moves towards the source of a circular scan
     * @param yaw about its middle column: the last column moves away from that source
     */
    public Scan tilted(double roll, double pitch, double yaw) {
        return with(pose -> {
            Vec3 normal = pose.across().cross(pose.down());
            Vec3 across = pose.across().turned(normal, roll);
            Vec3 down = pose.down().turned(normal, roll).turned(across, pitch);
            return pose.withDetector(pose.middle(), across.turned(down, yaw), down);
        });
    }

    /** Returns how the rays spread. */
    public Beam beam() {
        return poses.getFirst().beam();
    }

    /** Returns the detector's width, in pixels. */
    public int columns() {
        return columns;
    }

    /** Returns the detector's height, in pixels. */
    public int rows() {
        return rows;
    }

    /** Returns the number of views. */
    public int views() {
        return poses.size();
    }

    /** Returns the symbol of the lengths' unit, or an empty string if it is not known. */
    public String unit() {
        return unit;
    }

    /** Returns the distance between two columns, in the first view. */
    public double pixelWidth() {
        return poses.getFirst().across().length();
    }

    /** Returns the distance between two rows, in the first view. */
    public double pixelHeight() {
        return poses.getFirst().down().length();
    }

    /** Tells whether the scan was made from angles, and not from vectors. */
    public boolean isCircular() {
        return orbit.isPresent();
    }

    /** Returns each view's angle, in degrees, or throws {@link IllegalStateException} unless the scan is circular. */
    public double[] angles() {
        return circle().degrees().stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** Returns the distance from a circular scan's source to the axis. For parallel rays it is infinite. */
    public double sourceDistance() {
        return circle().sourceDistance();
    }

    /** Returns the distance from a circular scan's source to the detector, before any shift or tilt. */
    public double detectorDistance() {
        return circle().detectorDistance();
    }

    /** Returns twelve numbers for each view, as {@link #ofVectors} takes them. */
    public double[] vectors() {
        return poses.stream()
                .flatMap(pose -> Stream.of(pose.source(), pose.middle(), pose.across(), pose.down()))
                .flatMapToDouble(vector -> Arrays.stream(vector.toArray()))
                .toArray();
    }

    /** Returns x, y and z of a place on the detector. */
    public double[] pixel(int view, double column, double row) {
        return poses.get(view)
                .pixel(column - (columns - 1) / 2.0, row - (rows - 1) / 2.0)
                .toArray();
    }

    /** Returns the direction, of length 1, of the ray that ends at a place on the detector. */
    public double[] ray(int view, double column, double row) {
        return poses.get(view)
                .direction(column - (columns - 1) / 2.0, row - (rows - 1) / 2.0)
                .unit()
                .toArray();
    }

    /** Returns the column and the row on which a point falls, and how many times it is magnified. */
    public double[] project(int view, double x, double y, double z) {
        Vec3 shadow = poses.get(view).shadow(new Vec3(x, y, z));
        return new double[] {shadow.x() + (columns - 1) / 2.0, shadow.y() + (rows - 1) / 2.0, 1 / shadow.z()};
    }

    /** Returns the header of the projections: floats, with a page for each view. */
    public Header projections() {
        return Header.of(Format.FLOAT, Size.of(columns, rows, views())).withoutWhite();
    }

    /**
     * Returns the header of a volume of floats that covers the field of view. It has a voxel for each column along x and
     * y, and more for a full turn whose axis is off centre. It reaches as far along the axis as the rows do. A voxel is
     * a pixel scaled to the axis.
     */
    public Header volume() {
        Pose first = poses.getFirst();
        double scale =
                Math.abs(first.shadow(new Vec3(0, 0, heightOnAxis(first, 0))).z());
        double width = pixelWidth() * scale;
        double height = beam() == Beam.CONE ? width * pixelHeight() / pixelWidth() : pixelHeight();
        DoubleSummaryStatistics heights = heightsOnAxis();
        int depth = Math.clamp(Math.round((heights.getMax() - heights.getMin()) / height), 1, Integer.MAX_VALUE);
        int side = columns + 2 * columnsBeyondTheMiddle();
        return volume(Size.of(side, side, depth), width, width, height);
    }

    /** Returns the header of a volume of floats with cubic voxels, which has the same middle as {@link #volume()}. */
    public Header volume(Size size, double spacing) {
        return volume(size, spacing, spacing, spacing);
    }

    /** Returns the same with a spacing for each axis. */
    public Header volume(Size size, double spacingX, double spacingY, double spacingZ) {
        Geometry centred = Geometry.ofSpacing(spacingX, spacingY, spacingZ, unit);
        DoubleSummaryStatistics heights = heightsOnAxis();
        double middle = (heights.getMin() + heights.getMax()) / 2;
        if (Math.abs(middle) < 1e-6 * spacingZ) {
            return Header.of(Format.FLOAT, size).withGeometry(centred);
        }
        double[] matrix = centred.matrix();
        matrix[3] = -spacingX * (size.width() - 1) / 2;
        matrix[7] = -spacingY * (size.height() - 1) / 2;
        matrix[11] = middle - spacingZ * (size.depth() - 1) / 2;
        return Header.of(Format.FLOAT, size).withGeometry(Geometry.of(Geometry.World.STAGE, unit, matrix));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Scan that
                && columns == that.columns
                && rows == that.rows
                && unit.equals(that.unit)
                && poses.equals(that.poses)
                && orbit.equals(that.orbit);
    }

    @Override
    public int hashCode() {
        return Objects.hash(columns, rows, unit, poses, orbit);
    }

    @Override
    public String toString() {
        return "Scan[%s, %d views of %d x %d]".formatted(beam(), views(), columns, rows);
    }

    List<Pose> poses() {
        return poses;
    }

    /** A full turn sees as far to both sides of the axis as the detector reaches to either. */
    private int columnsBeyondTheMiddle() {
        long offCentre = Math.round(Math.abs(poses.getFirst().shadow(Vec3.ZERO).x()));
        boolean widens =
                offCentre > 0 && isCircular() && Arc.of(poses, 2 * Math.PI).isClosed();
        return widens ? (int) Math.min(offCentre, columns / 2) : 0;
    }

    private DoubleSummaryStatistics heightsOnAxis() {
        return poses.stream()
                .flatMap(pose -> Stream.of(heightOnAxis(pose, -rows / 2.0), heightOnAxis(pose, rows / 2.0)))
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
    }

    /** Returns the height at which the ray of a row passes the axis, or 0 if it runs along the axis. */
    private double heightOnAxis(Pose pose, double v) {
        double u =
                isCircular() ? pose.shadow(Vec3.ZERO).x() : 0; // A rolled row's height differs from column to column.
        Vec3 pixel = pose.pixel(u, v);
        Vec3 ray = pose.direction(u, v).unit();
        Vec3 level = new Vec3(ray.x(), ray.y(), 0);
        return level.length() < 1e-3 ? 0 : pixel.z() - ray.z() * pixel.dot(level) / level.dot(level);
    }

    private Scan with(UnaryOperator<Pose> change) {
        return new Scan(columns, rows, unit, poses.stream().map(change).toList(), orbit);
    }

    private Orbit circle() {
        return orbit.orElseThrow(() -> new IllegalStateException(this + " was made from vectors, and is not circular"));
    }

    private static Scan circular(Beam beam, Size detector, double pixelSize, Orbit orbit) {
        requirePositive("the pixel size", pixelSize);
        Stream<Pose> poses = orbit.degrees().stream().map(degrees -> {
            double cos = StrictMath.cos(Math.toRadians(degrees));
            double sin = StrictMath.sin(Math.toRadians(degrees));
            Vec3 ray = new Vec3(-sin, cos, 0);
            boolean parallel = beam == Beam.PARALLEL;
            return new Pose(
                    beam,
                    parallel ? ray : ray.times(-orbit.sourceDistance()),
                    parallel ? Vec3.ZERO : ray.times(orbit.detectorDistance() - orbit.sourceDistance()),
                    new Vec3(cos, sin, 0).times(pixelSize),
                    new Vec3(0, 0, pixelSize));
        });
        return of(detector, poses, Optional.of(orbit));
    }

    private static Scan of(Size detector, Stream<Pose> poses, Optional<Orbit> orbit) {
        if (detector.depth() != 1) {
            throw new IllegalArgumentException("a detector has columns and rows, so it cannot be " + detector);
        }
        return new Scan(detector.width(), detector.height(), "", poses.toList(), orbit);
    }

    private static Orbit orbit(double sourceDistance, double detectorDistance, double[] degrees) {
        requirePositive("the distance from the source to the axis", sourceDistance);
        requirePositive("the distance from the source to the detector", detectorDistance);
        if (detectorDistance < sourceDistance) {
            throw new IllegalArgumentException(
                    "both distances are from the source, so the detector's (%s) cannot be less than the axis's (%s)"
                            .formatted(detectorDistance, sourceDistance));
        }
        return new Orbit(sourceDistance, detectorDistance, listed(degrees));
    }

    private static List<Double> listed(double[] degrees) {
        return Arrays.stream(degrees).boxed().toList();
    }

    private static void requirePositive(String what, double length) {
        if (!(length > 0 && Double.isFinite(length))) {
            throw new IllegalArgumentException("%s must be finite and above 0, not %s".formatted(what, length));
        }
    }
}
