package dev.texel.ct;

import dev.texel.ct.geometry.VoxelGrid;
import dev.texel.ct.prepare.Pages;
import dev.texel.ct.prepare.Values;
import dev.texel.ct.projector.BackProjection;
import dev.texel.ct.projector.ForwardProjection;
import dev.texel.ct.projector.Setup;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Operation;

/**
 * Takes a volume to its projections, and back. Both ways are operations, so they stream, and neither the chunks nor the
 * device change a bit of them. Inputs have one channel of any type, and their calibration is applied.
 *
 * {@snippet :
 * Scan scan = Scan.cone(Size.of(96, 64), 0.2, 300, 600, Scan.evenAngles(120, 360));
 * Image volume = Image.of(scan.volume());
 * Projector projector = Projector.of(scan, volume.header());
 * Operation blurred = projector.back(projector.forward(volume));
 * }
 */
public final class Projector {
    private final Scan scan;
    private final Header volume;
    private final Setup setup;

    private Projector(Scan scan, Header volume) {
        this.scan = scan;
        Header floats = Header.of(Format.FLOAT, volume.size()).withoutWhite();
        this.volume = volume.geometry().map(floats::withGeometry).orElse(floats);
        setup = Setup.of(scan.poses(), Size.of(scan.columns(), scan.rows(), scan.views()), VoxelGrid.of(volume, scan));
    }

    /**
     * Returns the projector between a scan and volumes of this header's size and geometry, which {@link Scan} places.
     *
     * @throws IllegalArgumentException if the volume reaches the source
     */
    public static Projector of(Scan scan, Header volume) {
        return new Projector(scan, volume);
    }

    /** Returns the scan. */
    public Scan scan() {
        return scan;
    }

    /** Returns the header of one back-projected volume. */
    public Header volume() {
        return volume;
    }

    /** Returns the integral of a volume along each pixel's ray, with lengths in the scan's unit. */
    public Operation forward(Source voxels) {
        Values.require(voxels.header(), "volume", volume.size());
        return Operation.of(
                "forward projection",
                withFramesOf(voxels, scan.projections()),
                new ForwardProjection(setup, voxels)::kernel);
    }

    /** Returns the adjoint of {@link #forward}, as nearly as a projector that interpolates on the detector can. */
    public Operation back(Source projections) {
        return back(projections, BackProjection.Weight.ADJOINT);
    }

    /**
     * Returns the back-projection that filtered back-projection and FDK need. A voxel is the sum over the views of the
     * value on which it falls, times the square of its magnification over that of the origin. For parallel rays that
     * weight is 1.
     */
    public Operation backByDistance(Source projections) {
        return back(projections, BackProjection.Weight.DISTANCE);
    }

    private Operation back(Source projections, BackProjection.Weight weight) {
        boolean sinogram = Pages.isSinogram(projections.header(), scan);
        return Operation.of(
                "back-projection",
                withFramesOf(projections, volume),
                new BackProjection(setup, projections, sinogram, weight)::kernel);
    }

    /** Returns a header with the channels, time points and so on of an input. */
    static Header withFramesOf(Source input, Header frame) {
        Header from = input.header();
        Header header = frame;
        for (Dimension dimension : Dimension.values()) {
            if (from.has(dimension)) {
                header = header.withLength(dimension, from.length(dimension))
                        .withNames(dimension, from.names(dimension));
            }
        }
        header = header.withOrder(from.axes().contains("Z") ? from.axes() : from.axes() + "Z");
        return from.timeStep().isPresent() ? header.withTimeStep(from.timeStep().getAsDouble()) : header;
    }
}
