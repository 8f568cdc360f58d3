package dev.texel.ct;

import dev.texel.ct.fbp.LevelDetector;
import dev.texel.ct.fbp.Orbit;
import dev.texel.ct.fbp.RayWeights;
import dev.texel.ct.fbp.RowFilter;
import dev.texel.ct.geometry.Box;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.geometry.VoxelGrid;
import dev.texel.ct.prepare.Pages;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Operation;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reconstructs a circular scan in one pass. For a cone beam this is the method of Feldkamp, Davis and Kress (FDK). It is
 * immutable.
 *
 * {@snippet :
 * Scan scan = Scan.cone(Size.of(96, 64), 0.2, 300, 600, Scan.evenAngles(120, 360));
 * Source lineIntegrals = Image.of(scan.projections());
 * Operation volume = FilteredBackProjection.of(scan).withFilter(RampFilter.HANN).reconstruct(lineIntegrals);
 * }
 *
 * <p>The angles may be any, in any order: each view counts by its share of the arc. A short scan gets Parker's weights,
 * and a full turn whose axis is off centre sees as far as the detector's further edge.
 */
public final class FilteredBackProjection {
    private final Scan scan;
    private final Orbit orbit;
    private final RampFilter filter;

    private FilteredBackProjection(Scan scan, Orbit orbit, RampFilter filter) {
        this.scan = scan;
        this.orbit = orbit;
        this.filter = filter;
    }

    /**
     * Returns the method for a scan, with the plain ramp.
     *
     * @throws IllegalArgumentException if only an iterative method can reconstruct the scan: if it does not circle the z
     *     axis, if that axis misses the detector, or if a fan or a cone turns by less than 180°
     */
    public static FilteredBackProjection of(Scan scan) {
        return new FilteredBackProjection(scan, Orbit.of(scan, scan.poses()), RampFilter.RAMP);
    }

    /** Returns this method with another filter. */
    public FilteredBackProjection withFilter(RampFilter other) {
        return new FilteredBackProjection(scan, orbit, Objects.requireNonNull(other, "filter"));
    }

    /** Returns a sentence for each thing that the scan lacks for a true result, such as a part of the arc. */
    public List<String> warnings() {
        return orbit.warnings();
    }

    /** Returns the {@linkplain Scan#volume() volume that covers the field of view}. */
    public Operation reconstruct(Source lineIntegrals) {
        return reconstruct(lineIntegrals, scan.volume());
    }

    /**
     * Returns a volume of attenuation per unit of the scan's length. It streams, and each slab reads only the detector's
     * rows that see it. Where a line integral is not finite, its neighbours stand in.
     *
     * @param volume gives the size and the geometry, by the rules of {@link Scan}
     */
    public Operation reconstruct(Source lineIntegrals, Header volume) {
        Header placed = volume.geometry().isPresent()
                ? volume
                : volume.withGeometry(scan.volume().geometry().orElseThrow().inWorld(Geometry.World.IMAGE));
        LevelDetector level = LevelDetector.of(Pages.of(lineIntegrals, scan), scan.poses());
        Size size = level.pages().header().size();

        List<Vec3> shadow = shadow(VoxelGrid.of(placed, scan), level.poses());

        // Filtered rows go on beyond the detector. Without that part, voxels that some views miss would be too bright.
        DoubleSummaryStatistics columns = shadow.stream().mapToDouble(Vec3::x).summaryStatistics();
        double middle = (size.width() - 1) / 2.0;
        int limit = 2 * size.width();
        int from = Math.clamp((long) Math.floor(middle + columns.getMin()) - 1, -limit, size.width() + limit - 1);
        int to = Math.clamp((long) Math.ceil(middle + columns.getMax()) + 2, from + 1, size.width() + limit);

        // The outer halves of the first and the last row would fade, unless those rows are repeated.
        int margin = shadow.stream().anyMatch(place -> Math.abs(place.y()) > (size.height() - 1) / 2.0 + 1e-3) ? 1 : 0;

        Operation weighted = RayWeights.apply(level.pages(), level.poses(), orbit);
        Operation filtered = RowFilter.of(weighted, filter::tap, from, to, margin);
        Size detector = Size.of(to - from, size.height() + 2 * margin);
        return Projector.of(scanOf(level.poses(), (from + to - size.width()) / 2.0, detector), placed)
                .backByDistance(filtered);
    }

    /** Returns where the corners of a volume fall in each view, from the detector's middle. */
    private static List<Vec3> shadow(VoxelGrid grid, List<Pose> poses) {
        return Box.of(Region.of(grid.size()), grid.size()).corners().stream()
                .map(fromMiddle -> grid.middle().plus(grid.steps().combine(fromMiddle)))
                .flatMap(place -> poses.stream().map(pose -> pose.shadow(place)))
                .toList();
    }

    /** Returns the scan of a detector of another size, whose middle is moved by some columns. */
    private Scan scanOf(List<Pose> poses, double shift, Size detector) {
        double[] vectors = poses.stream()
                .flatMap(pose -> Stream.of(pose.source(), pose.pixel(shift, 0), pose.across(), pose.down()))
                .flatMapToDouble(vector -> Arrays.stream(vector.toArray()))
                .toArray();
        return Scan.ofVectors(scan.beam(), detector, vectors).withUnit(scan.unit());
    }
}
