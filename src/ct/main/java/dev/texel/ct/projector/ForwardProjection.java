package dev.texel.ct.projector;

import dev.texel.ct.geometry.Box;
import dev.texel.ct.geometry.GridTurn;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Twins;
import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.prepare.Values;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.texture.Texture2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives each chunk of a forward projection its batches of layers. The second view of a pair is always computed as the
 * first one's rays through the turned volume, whether or not the chunk has both.
 */
public final class ForwardProjection {
    private final Setup setup;
    private final Source volume;
    private final RayKernel rays;

    /** For each view, the corners of the volume that are nearest to its source and farthest from it. */
    private final List<List<Vec3>> ends;

    /** Some rays, and a box around the voxels that they meet. */
    private record Sweep(RayKernel.Bundle bundle, Region box) {}

    /** Gives a batch a part of the volume. */
    private interface Voxels {
        Kernel.Float3D read(Chunk packing, Region part);
    }

    public ForwardProjection(Setup setup, Source volume) {
        this.setup = setup;
        this.volume = volume;
        rays = RayKernel.of(setup);
        List<Vec3> corners = setup.grid().reach();
        ends = setup.poses().stream()
                .map(pose -> corners.stream()
                        .sorted(Comparator.comparingDouble(pose.across().cross(pose.down())::dot))
                        .toList())
                .map(sorted -> List.of(sorted.getFirst(), sorted.getLast()))
                .toList();
    }

    public Kernel.Pixel3D kernel(Chunk chunk) {
        Region region = chunk.region();
        Image sums = chunk.scratch(Format.FLOAT, Size.of(region.width(), region.height(), region.depth()));
        List<Sweep> sweeps = sweeps(region);
        Voxels voxels = voxels(chunk, sweeps, sums);
        sweeps.forEach(sweep -> sum(chunk, sweep, voxels, sums));
        Kernel.Float3D steps = rays.stepLengths(region);
        return (x, y, z) -> Float4.all(sums.get(x, y, z) * steps.at(x, y, z));
    }

    private List<Sweep> sweeps(Region region) {
        List<Vec3> corners = Box.of(region, setup.projections()).corners().subList(0, 4);
        List<Sweep> sweeps = new ArrayList<>();
        viewsByOffsets(region).forEach((offsets, views) -> {
            for (MainAxis axis : MainAxis.ALL) {
                int[] along = views.stream()
                        .filter(view -> axis.mayBeOfAnyBetween(corners.stream()
                                .map(at -> setup.poses().get(view).direction(at.x(), at.y()))
                                .toList()))
                        .mapToInt(Integer::intValue)
                        .toArray();
                RayKernel.Bundle bundle = new RayKernel.Bundle(region, along, offsets, axis);
                voxelsMet(along, corners).ifPresent(box -> sweeps.add(new Sweep(bundle, box)));
            }
        });
        return sweeps;
    }

    /** Holds all that the sweeps need, if there is room. Otherwise each batch reads its own part, across a file's rows. */
    private Voxels voxels(Chunk chunk, List<Sweep> sweeps, Image sums) {
        Optional<Region> needed = sweeps.stream()
                .flatMap(sweep -> sweep.bundle().offsets().stream()
                        .map(offset -> turn(offset).apply(sweep.box(), setup.volume())))
                .reduce(Region::union);
        long room = Math.max(chunk.memory(), sums.byteSize()) / 2;
        if (needed.isEmpty()
                || needed.get().count() > room / volume.header().format().pixelBytes()) {
            return (packing, part) -> within(Values.of(packing, volume, chunk.frame(), part), part, part);
        }
        Values values = Values.of(chunk, volume, chunk.frame(), needed.get());
        return (_, part) -> within(values, needed.get(), part);
    }

    /** Returns a part of the values of a region. */
    private static Kernel.Float3D within(Values values, Region held, Region part) {
        int left = part.x() - held.x();
        int top = part.y() - held.y();
        int front = part.z() - held.z();
        return (x, y, z) -> values.get(left + x, top + y, front + z);
    }

    /** Groups the views whose rays are followed by which views of a region they serve: their own, their twins' or both. */
    private Map<List<Integer>, List<Integer>> viewsByOffsets(Region region) {
        Twins twins = setup.twins();
        Map<List<Integer>, List<Integer>> groups = new LinkedHashMap<>();
        int end = region.z() + region.depth();
        for (int view = region.z(); view < end; view++) {
            if (!twins.follows(view)) {
                boolean both = twins.leads(view) && view + twins.offset() < end;
                groups.computeIfAbsent(both ? List.of(0, twins.offset()) : List.of(0), _ -> new ArrayList<>())
                        .add(view);
            } else if (view - twins.offset() < region.z()) {
                groups.computeIfAbsent(List.of(twins.offset()), _ -> new ArrayList<>())
                        .add(view - twins.offset());
            }
        }
        return groups;
    }

    /** Returns a box around the voxels that the rays between some corners of the detector meet. */
    private Optional<Region> voxelsMet(int[] views, List<Vec3> corners) {
        Box box = Box.EMPTY;
        for (int view : views) {
            Pose pose = setup.poses().get(view);
            for (Vec3 end : ends.get(view)) {
                for (Vec3 at : corners) {
                    box = box.including(pose.abreast(at.x(), at.y(), end));
                }
            }
        }
        return box.pixelsIn(setup.volume());
    }

    private void sum(Chunk chunk, Sweep sweep, Voxels voxels, Image sums) {
        RayKernel.Bundle bundle = sweep.bundle();
        Region stack = bundle.axis().toLayers(sweep.box());
        int channels = bundle.offsets().size();
        int step = Layers.perBatch(chunk, Size.of(stack.width(), stack.height(), stack.depth()), channels, sums);
        for (int done = 0; done < stack.depth(); done += step) {
            Size size = Size.of(stack.width(), stack.height(), Math.min(step, stack.depth() - done));
            Region batch = Region.at(stack.x(), stack.y(), stack.z() + done, size);
            chunk.batch(() -> {
                Texture2D layers = Layers.pack(
                        chunk,
                        size,
                        bundle.offsets(),
                        (packing, offset) -> layers(packing, voxels, bundle.axis(), batch, turn(offset)));
                chunk.runFirst(rays.add(layers, batch, sums, bundle, batch.z() > stack.z()));
            });
        }
    }

    /** Returns a batch of the layers across an axis, as a turned view sees them. */
    private Kernel.Float3D layers(Chunk packing, Voxels voxels, MainAxis axis, Region batch, GridTurn turn) {
        Region part = axis.toVolume(batch);
        Kernel.Float3D values = voxels.read(packing, turn.apply(part, setup.volume()));
        int width = part.width();
        int height = part.height();
        return (column, row, layer) -> {
            Int4 at = axis.toVolume(column, row, layer);
            return values.at(turn.x(at.x(), at.y(), width, height), turn.y(at.x(), at.y(), width, height), at.z());
        };
    }

    private GridTurn turn(int offset) {
        return offset == 0 ? GridTurn.NONE : setup.twins().turn();
    }
}
