package dev.texel.ct.projector;

import dev.texel.ct.Scan.Beam;
import dev.texel.ct.geometry.Box;
import dev.texel.ct.geometry.GridTurn;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Twins;
import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.prepare.Values;
import dev.texel.data.Float4;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.texture.Texture2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Gives each chunk of a back-projection its batches of views. A voxel is the total of three sums, each in the order of
 * the views: over those that lead a pair, over their twins, and over the rest.
 */
public final class BackProjection {
    /** What a view's value is multiplied by. */
    public enum Weight {
        /** The length that rays have within the voxel, for each pixel. */
        ADJOINT,
        /** The square of the voxel's magnification over the origin's. */
        DISTANCE
    }

    private final Setup setup;
    private final Source projections;
    private final boolean sinogram;
    private final VoxelKernel voxels;

    /** From a place on the detector to a vector, whose length is the part of the weight that no depth changes. */
    private final AffineMaps gains;

    /** Consecutive views, and the rows of them on which some voxels fall. */
    private record Stretch(int firstView, int views, int top, int rows) {}

    public BackProjection(Setup setup, Source projections, boolean sinogram, Weight weight) {
        this.setup = setup;
        this.projections = projections;
        this.sinogram = sinogram;
        voxels = VoxelKernel.of(setup, weight == Weight.DISTANCE || setup.beam() == Beam.CONE);
        gains = AffineMaps.of(
                setup.poses().stream().map(pose -> gain(pose, weight)).toList());
    }

    private UnaryOperator<Vec3> gain(Pose pose, Weight weight) {
        double depth = pose.homogeneous(setup.origin()).z();
        double density = 1 / Math.abs(pose.basis().volume());
        return switch (weight) {
            case ADJOINT ->
                at -> setup.grid()
                        .steps()
                        .combine(pose.direction(at.x(), at.y()))
                        .times(density);
            case DISTANCE -> _ -> new Vec3(depth * depth, 0, 0);
        };
    }

    public Kernel.Pixel3D kernel(Chunk chunk) {
        Twins twins = setup.twins();
        IntPredicate single = view -> !twins.leads(view) && !twins.follows(view);
        List<Kernel.Float3D> sums = new ArrayList<>();
        if (views().anyMatch(twins::leads)) {
            sums.add(pairs(chunk));
        }
        if (views().anyMatch(single)) {
            Image rest = sum(chunk, chunk.region(), single, List.of(0));
            sums.add((x, y, z) -> rest.get(x, y, z));
        }
        Kernel.Float3D first = sums.getFirst();
        Kernel.Float3D last = sums.getLast();
        return sums.size() == 1
                ? (x, y, z) -> Float4.all(first.at(x, y, z))
                : (x, y, z) -> Float4.all(first.at(x, y, z) + last.at(x, y, z));
    }

    /** A twin gives a voxel what its leader would give the voxel that is turned back, if it had the twin's pixels. */
    private Kernel.Float3D pairs(Chunk chunk) {
        Twins twins = setup.twins();
        Region region = chunk.region();
        GridTurn back = twins.turn().inverse();
        Region turned = back.apply(region, setup.volume());
        int width = region.width();
        int height = region.height();
        if (turned.equals(region)) {
            Image both = sum(chunk, region, twins::leads, List.of(0, twins.offset()));
            return (x, y, z) -> both.get4(x, y, z).x()
                    + both.get4(back.x(x, y, width, height), back.y(x, y, width, height), z)
                            .y();
        }
        Image own = sum(chunk, region, twins::leads, List.of(0));
        Image twin = sum(chunk, turned, twins::leads, List.of(twins.offset()));
        return (x, y, z) -> own.get(x, y, z) + twin.get(back.x(x, y, width, height), back.y(x, y, width, height), z);
    }

    /** Sums over some views, with a channel for each offset: the pixels are those of the view that is so much later. */
    private Image sum(Chunk chunk, Region region, IntPredicate chosen, List<Integer> offsets) {
        int channels = offsets.size();
        int columns = setup.projections().width();
        Image sums = chunk.scratch(Layers.format(channels), Size.of(region.width(), region.height(), region.depth()));
        boolean started = false;
        for (Stretch stretch : stretches(region, chosen)) {
            int step = Layers.perBatch(chunk, Size.of(columns, stretch.rows(), stretch.views()), channels, sums);
            for (int done = 0; done < stretch.views(); done += step) {
                Size size = Size.of(columns, stretch.rows(), Math.min(step, stretch.views() - done));
                Region batch = Region.at(0, stretch.top(), stretch.firstView() + done, size);
                boolean continues = started;
                chunk.batch(() -> {
                    Texture2D layers = Layers.pack(
                            chunk,
                            size,
                            offsets,
                            (packing, offset) -> weighted(
                                    packing, chunk.frame(), Region.at(0, batch.y(), batch.z() + offset, size)));
                    chunk.runFirst(voxels.add(layers, batch, sums, region, continues));
                });
                started = true;
            }
        }
        return sums;
    }

    /** Leaves out the views that miss a region, which would add 0. */
    private List<Stretch> stretches(Region region, IntPredicate chosen) {
        List<Vec3> corners = Box.of(region, setup.volume()).corners();
        List<Stretch> stretches = new ArrayList<>();
        views().filter(chosen)
                .forEach(view -> shadow(view, corners).ifPresent(pixels -> {
                    Stretch next = new Stretch(view, 1, pixels.y(), pixels.height());
                    if (!stretches.isEmpty()
                            && stretches.getLast().firstView()
                                            + stretches.getLast().views()
                                    == view) {
                        Stretch last = stretches.removeLast();
                        int top = Math.min(last.top(), next.top());
                        int end = Math.max(last.top() + last.rows(), next.top() + next.rows());
                        next = new Stretch(last.firstView(), last.views() + 1, top, end - top);
                    }
                    stretches.add(next);
                }));
        return stretches;
    }

    /** Returns the rows on which some corners fall. Whole rows are read, so their columns do not matter. */
    private Optional<Region> shadow(int view, List<Vec3> corners) {
        Box box = Box.EMPTY;
        for (Vec3 corner : corners) {
            box = box.including(
                    new Vec3(0, setup.poses().get(view).shadow(corner).y(), 0));
        }
        return box.pixelsIn(Size.of(1, setup.projections().height()));
    }

    private Kernel.Float3D weighted(Chunk chunk, int frame, Region part) {
        Kernel.Float3D values = values(chunk, frame, part);
        AffineMaps maps = gains;
        float left = -(setup.projections().width() - 1) / 2f;
        float top = part.y() - (setup.projections().height() - 1) / 2f;
        int firstView = part.z();
        return (column, row, view) -> {
            Float4 gain = maps.get(firstView + view).apply(left + column, top + row);
            return values.at(column, row, view) * (float) Math.sqrt(gain.dot(gain));
        };
    }

    private Kernel.Float3D values(Chunk chunk, int frame, Region part) {
        Region stored = sinogram ? new Region(0, part.z(), 0, part.width(), part.depth(), 1) : part;
        Values values = Values.of(chunk, projections, frame, stored);
        return sinogram
                ? (column, _, view) -> values.get(column, view, 0)
                : (column, row, view) -> values.get(column, row, view);
    }

    private IntStream views() {
        return IntStream.range(0, setup.poses().size());
    }
}
