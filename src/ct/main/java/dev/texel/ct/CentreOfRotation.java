package dev.texel.ct;

import dev.texel.ct.prepare.CentreSearch;
import dev.texel.ct.prepare.Pages;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Finds where the axis of a circular scan falls on the detector, by comparing rays that measure one line from its two
 * ends. The scan must cover half a turn or more.
 *
 * {@snippet :
 * try (Device device = Device.best(); ImageFile lineIntegrals = Images.open(Path.of("scan.tif"))) {
 *     Scan nominal = Scan.parallel(Size.of(640, 480), 1, Scan.evenAngles(900, 180));
 *     Scan scan = nominal.withCentre(CentreOfRotation.find(lineIntegrals, nominal, ChunkExecutor.on(device)));
 * }
 * }
 */
public final class CentreOfRotation {
    private static final int MOST_ROWS = 16;

    /** A large scan gives fewer rows, so that they hold at most this many pixels. */
    private static final int MOST_PIXELS = 1 << 24;

    /** A row is worth reading if it has this part of the best one's contrast. */
    private static final double CONTRAST = 0.25;

    private CentreOfRotation() {}

    /**
     * Returns the column for {@link Scan#withCentre}, to a hundredth. It reads one whole view, and up to 16 rows of the
     * others: those nearest to the plane z = 0 that show something. Of several frames, it takes the first. Every device
     * gives the same column.
     *
     * @param scan all of the geometry but the centre
     * @throws IllegalArgumentException if no column makes opposite rays agree well, as with a wrong arc or beam, or if
     *     there are none
     */
    public static double find(Source lineIntegrals, Scan scan, ChunkExecutor executor) {
        Source pages = Pages.of(lineIntegrals, scan);
        double[] origin = scan.project(0, 0, 0, 0);
        int rows = Math.clamp(MOST_PIXELS / ((long) scan.columns() * scan.views()), 1, MOST_ROWS);
        rows = Math.min(rows, Math.max(scan.rows() / 8, Math.min(scan.rows(), 2)));
        int middle = rows == scan.rows() ? 0 : rowThatShowsSomething(pages, origin[1], executor);
        int top = Math.clamp(middle - (rows - 1) / 2, 0, scan.rows() - rows);
        Region near = new Region(0, top, 0, scan.columns(), rows, scan.views());
        try (Image band = executor.compute(Operation.ofPart(pages, 0, near))) {
            // On a rolled detector, the axis falls on another column in each row.
            double[] above = scan.project(0, 0, 0, scan.pixelHeight());
            double lean = (above[0] - origin[0]) / (above[1] - origin[1]);
            double column = CentreSearch.find(band, scan.poses()) - lean * (top + (rows - 1) / 2.0 - origin[1]);
            return Math.round(100 * column) / 100.0;
        }
    }

    private static int rowThatShowsSomething(Source pages, double wanted, ChunkExecutor executor) {
        Size size = pages.header().size();
        Region first = new Region(0, 0, 0, size.width(), size.height(), 1);
        try (Image view = executor.compute(Operation.ofPart(pages, 0, first))) {
            double[] contrasts = IntStream.range(0, size.height())
                    .mapToDouble(y -> CentreSearch.contrast(view, y))
                    .toArray();
            double enough = CONTRAST * Arrays.stream(contrasts).max().orElseThrow();
            return IntStream.range(0, size.height())
                    .filter(y -> !(contrasts[y] < enough))
                    .boxed()
                    .min(Comparator.comparingDouble(y -> Math.abs(y - wanted)))
                    .orElseThrow();
        }
    }
}
