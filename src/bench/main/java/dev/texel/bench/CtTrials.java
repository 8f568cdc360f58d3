package dev.texel.bench;

import dev.texel.ct.FilteredBackProjection;
import dev.texel.ct.Projector;
import dev.texel.ct.Scan;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.ops.Operation;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cone-beam projectors, from an image on the device to another, with all that they prepare. {@code astra.cu} has the
 * same scans and data. At the axis a pixel is as large as a voxel.
 */
enum CtTrials {
    CIRCLE(0),
    /** Arbitrary views: no two pair up, and the detector leans every way. */
    HELIX(1);

    private static final int N = 512;
    private static final int SIDE = 768;
    private static final int VIEWS = 720;

    /** A few work-groups, each of whose items makes thousands of fetches. */
    private static final int CHECKED = 2_000;

    private final double stray;

    CtTrials(double stray) {
        this.stray = stray;
    }

    /** The peer's coordinates differ in their last bits, which moves some of the unit's weights by 1/256. */
    Trial back(Device device) {
        Projector projector = projector();
        Image projections = Noise.image(device, Format.FLOAT, Size.of(SIDE, SIDE, VIEWS));
        return trial(device, projector.backByDistance(projections), 0.25);
    }

    /**
     * The peer steps along one axis for a whole view, so some of its rays sample other places. The volume is of blocks,
     * whose sums of up to 400 depend little on that, and much on the ray.
     */
    Trial forward(Device device) {
        Image volume = Image.of(Format.FLOAT, N, N, N);
        volume.markScratch();
        device.run(Task.fill(volume, CtTrials::blocks));
        return trial(device, projector().forward(volume), 1);
    }

    /** The weights and the filter, and then the back-projection. So this less {@link #back} is what they cost. */
    Trial reconstruct(Device device) {
        Projector projector = projector();
        Image projections = Noise.image(device, Format.FLOAT, Size.of(SIDE, SIDE, VIEWS));
        Operation fdk = FilteredBackProjection.of(projector.scan()).reconstruct(projections, projector.volume());
        Image result = fdk.newImage();
        result.markScratch();
        return Trial.of(device, CHECKED, fdk.into(result));
    }

    private static float blocks(int x, int y, int z) {
        int i = (z * N + y) * N + x;
        return Noise.unit(i & ~(31 | 31 * N | 31 * N * N)) + Noise.unit(i) / 16;
    }

    private static Trial trial(Device device, Operation operation, double tolerance) {
        Image result = operation.newImage();
        result.markScratch();
        return Trial.of(device, CHECKED, operation.into(result))
                .withSample(() -> OutputSample.of(device, result, tolerance));
    }

    private Projector projector() {
        double[] vectors = IntStream.range(0, VIEWS)
                .mapToObj(this::view)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        Scan scan = Scan.ofVectors(Scan.Beam.CONE, Size.of(SIDE, SIDE), vectors);
        return Projector.of(
                scan, Header.of(Format.FLOAT, Size.of(N, N, N)).withGeometry(Geometry.ofSpacing(1, 1, 1, "")));
    }

    private double[] view(int view) {
        double c = Math.cos(2 * Math.PI * view / VIEWS);
        double s = Math.sin(2 * Math.PI * view / VIEWS);
        double lean = 0.1 * stray;
        double height = 128 * stray * ((double) view / VIEWS - 0.5);
        double[] source = {1000 * s, -1000 * c, height};
        double[] middle = {-1000 * s, 1000 * c, height};
        double[] across = {2 * c - lean * s, 2 * s + lean * c, lean};
        double[] down = {-lean * (c + s), lean * (c - s), 2};
        return Stream.of(source, middle, across, down)
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }
}
