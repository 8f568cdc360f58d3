package dev.texel.cli;

import dev.texel.ct.Projector;
import dev.texel.ct.Scan;
import dev.texel.data.Component;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Axis;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Colours;
import dev.texel.ops.Operation;
import dev.texel.ops.Projection;
import dev.texel.ops.Warp;
import java.util.DoubleSummaryStatistics;

/**
 * What an iteration must solve for, to give a volume its true values. It puts all that a ray met into the voxels that it
 * has. So it takes the rows that see the volume, and all that those rows see of the object, and is then cropped.
 *
 * @param integrals some rows of a circular scan's
 * @param projector for those rows, and for the wanted volume with as many more voxels on each side as on the opposite one
 */
record IterationDomain(Header wanted, Source integrals, Projector projector) {
    /** The outermost slices are poorly determined, and disturb their neighbours. So many further rows keep them away. */
    private static final int SPARE_ROWS = 16;

    /** A square within this part of the source's distance keeps its corners inside the orbit. */
    private static final double WIDEST = 0.7;

    /** An object fits in a volume if the rays that miss that measure less than this part of the total. */
    private static final double NEGLIGIBLE = 0.002;

    /** @param wanted one of {@link Scan#volume(Size, double, double, double)} */
    static IterationDomain of(Source integrals, Scan scan, Header wanted, ChunkExecutor executor) {
        Size size = wanted.size();
        Geometry voxels = wanted.geometry().orElseThrow();
        double[] step = voxels.spacing();
        double middle =
                voxels.world() == Geometry.World.STAGE ? voxels.origin()[2] + step[2] * (size.depth() - 1) / 2 : 0;
        Header field = scan.volume();
        double radius = Math.min(
                field.size().width() * field.geometry().orElseThrow().spacing()[0] / 2,
                WIDEST * scan.sourceDistance() - 2 * Math.max(step[0], step[1]));

        Region rows = rowsThatSee(scan, radius, middle, step[2] * size.depth() / 2);
        int width = widened(size.width(), 2 * radius / step[0]);
        int height = widened(size.height(), 2 * radius / step[1]);
        Source seen = scan.rows() == 1 ? integrals : Warp.crop(integrals, rows);
        // That there is nothing around an object is worth much where the views are few, so a tight volume stays tight.
        if ((width > size.width() || height > size.height()) && fits(seen, scan, wanted, executor)) {
            width = size.width();
            height = size.height();
        }
        int depth = scan.rows() == 1 ? 1 : widened(size.depth(), 2 * reach(scan, rows, radius, middle) / step[2] + 1);
        Size whole = depth == 1 && size.dimensions() == 2 ? Size.of(width, height) : Size.of(width, height, depth);
        return new IterationDomain(
                wanted, seen, Projector.of(cut(scan, rows), scan.volume(whole, step[0], step[1], step[2])));
    }

    /** Returns the wanted part of a volume of the projector's. */
    Source crop(Source volume) {
        Size whole = volume.header().size();
        Size size = wanted.size();
        Source part = Warp.crop(
                volume,
                Region.at(
                        (whole.width() - size.width()) / 2,
                        (whole.height() - size.height()) / 2,
                        (whole.depth() - size.depth()) / 2,
                        size));
        // Unlike a crop, the wanted slice may be a picture, and its geometry has no origin of its own.
        Header header =
                part.header().withSize(size).withGeometry(wanted.geometry().orElseThrow());
        return Operation.of("volume", header, chunk -> chunk.pixels(part));
    }

    /** Returns the rows that see a slab of the field of view. In a circular scan they are the same in every view. */
    private static Region rowsThatSee(Scan scan, double radius, double middle, double halfDepth) {
        DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
        double angle = Math.toRadians(scan.angles()[0]);
        for (int corner = 0; corner < 4; corner++) {
            double towards = angle + Math.PI / 4 + corner * Math.PI / 2;
            double x = Math.sqrt(2) * radius * StrictMath.cos(towards);
            double y = Math.sqrt(2) * radius * StrictMath.sin(towards);
            seen.accept(scan.project(0, x, y, middle - halfDepth)[1]);
            seen.accept(scan.project(0, x, y, middle + halfDepth)[1]);
        }
        int top = Math.clamp((long) Math.floor(seen.getMin()) - SPARE_ROWS, 0, scan.rows() - 1);
        int end = Math.clamp((long) Math.ceil(seen.getMax()) + SPARE_ROWS + 1, top + 1, scan.rows());
        return new Region(0, top, 0, scan.columns(), end - top, scan.views());
    }

    /** Tells whether the columns to the left and right of a volume's shadow see nothing. */
    private static boolean fits(Source integrals, Scan scan, Header volume, ChunkExecutor executor) {
        double[] step = volume.geometry().orElseThrow().spacing();
        double x = step[0] * volume.size().width() / 2;
        double y = step[1] * volume.size().height() / 2;
        Source values = Colours.applyCalibration(integrals);
        boolean sinogram = values.header().size().depth() == 1;
        double outside = 0;
        double total = 0;
        try (Image means =
                executor.compute(sinogram ? values : Projection.MEAN.along(values, Axis.Y, Component.FLOAT32))) {
            for (int view = 0; view < scan.views(); view++) {
                DoubleSummaryStatistics shadow = new DoubleSummaryStatistics();
                for (int corner = 0; corner < 4; corner++) {
                    shadow.accept(scan.project(view, corner % 2 == 0 ? x : -x, corner < 2 ? y : -y, 0)[0]);
                }
                for (int frame = 0; frame < means.depth(); frame++) {
                    for (int column = 0; column < scan.columns(); column++) {
                        double mean = Math.abs(means.getDouble(column, view, frame));
                        outside += column < shadow.getMin() || column > shadow.getMax() ? mean : 0;
                        total += mean;
                    }
                }
            }
        }
        return Double.isFinite(total) && outside <= NEGLIGIBLE * total;
    }

    /** Returns how far above or below a height the rays of some rows pass, within a radius of the axis. */
    private static double reach(Scan scan, Region rows, double radius, double middle) {
        double reach = 0;
        for (int column : new int[] {0, scan.columns() / 2, scan.columns() - 1}) {
            for (int row : new int[] {rows.y(), rows.y() + rows.height() - 1}) {
                double[] pixel = scan.pixel(0, column, row);
                double[] ray = scan.ray(0, column, row);
                double level = Math.sqrt(ray[0] * ray[0] + ray[1] * ray[1]);
                double slope = ray[2] / level;
                double atAxis = pixel[2] - slope * (pixel[0] * ray[0] + pixel[1] * ray[1]) / level;
                reach = Math.max(reach, Math.abs(atAxis - middle) + radius * Math.abs(slope));
            }
        }
        return reach;
    }

    /** Returns a count that has grown evenly at both ends, up to at least a length. */
    private static int widened(int count, double length) {
        return count + 2 * (int) Math.clamp(Math.ceil((length - count) / 2 - 1e-3), 0, 1 << 24);
    }

    /** Returns the scan of some rows of a detector. */
    private static Scan cut(Scan scan, Region rows) {
        double[] vectors =
                scan.shifted(0, rows.y() + (rows.height() - scan.rows()) / 2.0).vectors();
        return Scan.ofVectors(scan.beam(), Size.of(rows.width(), rows.height()), vectors)
                .withUnit(scan.unit());
    }
}
