package dev.texel.ct.projector;

import dev.texel.ct.geometry.Box;
import dev.texel.ct.geometry.GridTurn;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Twins;
import dev.texel.ct.geometry.Vec3;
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
import java.util.stream.IntStream;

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
        List<Vec3> corners = Box.of(region, setup.projections()).corners().subList(0, 4);
        viewsByOffsets(region).forEach((offsets, views) -> {
            for (MainAxis axis : MainAxis.ALL) {
                int[] along = views.stream()
                        .filter(view -> axis.mayBeOfAnyBetween(corners.stream()
                                .map(at -> setup.poses().get(view).direction(at.x(), at.y()))
                                .toList()))
                        .mapToInt(Integer::intValue)
                        .toArray();
                voxelsMet(along, corners)
                        .ifPresent(box -> sum(chunk, new RayKernel.Bundle(region, along, offsets, axis), box, sums));
            }
        });
        Kernel.Float3D steps = rays.stepLengths(region);
        return (x, y, z) -> Float4.all(sums.get(x, y, z) * steps.at(x, y, z));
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

    private void sum(Chunk chunk, RayKernel.Bundle bundle, Region box, Image sums) {
        Region stack = bundle.axis().toLayers(box);
        int channels = bundle.offsets().size();
        int step = Layers.perBatch(chunk, Size.of(stack.width(), stack.height(), stack.depth()), channels);
        IntStream.iterate(0, done -> done < stack.depth(), done -> done + step)
                .forEach(done -> chunk.batch(() -> {
                    Size size = Size.of(stack.width(), stack.height(), Math.min(step, stack.depth() - done));
                    Region batch = Region.at(stack.x(), stack.y(), stack.z() + done, size);
                    Texture2D layers = Layers.pack(
                            chunk,
                            size,
                            channels,
                            packing -> turned(
                                    packing,
                                    chunk.frame(),
                                    bundle,
                                    bundle.axis().toVolume(batch)));
                    chunk.runFirst(rays.add(layers, batch, sums, bundle, done > 0));
                }));
    }

    /** Returns the layers of a part of the volume, as the views at each offset see it. */
    private List<Kernel.Float3D> turned(Chunk chunk, int frame, RayKernel.Bundle bundle, Region part) {
        Map<Region, Kernel.Float3D> parts = new LinkedHashMap<>();
        MainAxis axis = bundle.axis();
        int width = part.width();
        int height = part.height();
        return bundle.offsets().stream()
                .<Kernel.Float3D>map(offset -> {
                    GridTurn turn = offset == 0 ? GridTurn.NONE : setup.twins().turn();
                    Kernel.Float3D values = parts.computeIfAbsent(
                            turn.apply(part, setup.volume()), read -> Layers.values(chunk, volume, frame, read));
                    return (column, row, layer) -> {
                        Int4 at = axis.toVolume(column, row, layer);
                        return values.at(
                                turn.x(at.x(), at.y(), width, height), turn.y(at.x(), at.y(), width, height), at.z());
                    };
                })
                .toList();
    }
}
