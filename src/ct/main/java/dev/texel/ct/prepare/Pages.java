package dev.texel.ct.prepare;

import dev.texel.ct.Scan;
import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Operation;
import java.util.List;

/** Projections in one form: finite floats, with a page for each view. */
public final class Pages {
    /** How far along a row a finite value is looked for. */
    private static final int REACH = 32;

    private Pages() {}

    /** Returns a scan's projections in that form. One NaN would spoil a whole slice, so its neighbours stand in for it. */
    public static Operation of(Source projections, Scan scan) {
        Header header = projections.header();
        Size size = scan.projections().size();
        boolean sinogram = isSinogram(header, scan);
        return Operation.of("projections", floats(header).withoutGeometry().withSize(size), chunk -> {
            Region part = chunk.region();
            int left = Math.max(part.x() - REACH, 0);
            int width = Math.min(part.x() + part.width() + REACH, size.width()) - left;
            Region rows = sinogram
                    ? new Region(left, part.z(), 0, width, part.depth(), 1)
                    : new Region(left, part.y(), part.z(), width, part.height(), part.depth());
            Values values = Values.of(chunk.withoutFusion(), projections, chunk.frame(), rows);
            int shift = part.x() - left;
            return sinogram
                    ? (x, _, z) -> Double4.all(finite(values, x + shift, z, 0, width))
                    : (x, y, z) -> Double4.all(finite(values, x + shift, y, z, width));
        });
    }

    /**
     * Tells whether a scan's projections are one picture with a row for each view, rather than a page for each.
     *
     * @throws IllegalArgumentException if they are neither
     */
    public static boolean isSinogram(Header projections, Scan scan) {
        boolean sinogram = scan.rows() == 1 && projections.size().depth() == 1;
        Size size = sinogram
                ? Size.of(scan.columns(), scan.views())
                : scan.projections().size();
        Values.require(projections, "projections", size);
        return sinogram;
    }

    /** Returns a header of measurements in floats, with the frames and the geometry of another. */
    static Header floats(Header header) {
        return header.stripped()
                .withPalettes(List.of())
                .withAlpha(Alpha.NONE)
                .withFormat(Format.FLOAT)
                .withCalibration(Calibration.NONE)
                .withoutWhite()
                .withInverted(false);
    }

    /** Returns a value, or else the mean of the nearest finite ones on each side, or else 0. */
    private static float finite(Values values, int x, int y, int z, int width) {
        float value = values.get(x, y, z);
        if (Float.isFinite(value)) {
            return value;
        }
        float sum = 0;
        int count = 0;
        for (int side = -1; side <= 1; side += 2) {
            for (int at = x + side; at >= 0 && at < width && Math.abs(at - x) <= REACH; at += side) {
                float neighbour = values.get(at, y, z);
                if (Float.isFinite(neighbour)) {
                    sum += neighbour;
                    count++;
                    break;
                }
            }
        }
        return sum / Math.max(count, 1);
    }
}
