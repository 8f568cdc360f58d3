package dev.texel.ct.projector;

import dev.texel.ct.Scan;
import dev.texel.ct.geometry.Basis;
import dev.texel.ct.geometry.Pose;
import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.geometry.VoxelGrid;
import dev.texel.data.*;
import dev.texel.kernel.Task;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import dev.texel.texture.*;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Projectors that read their whole input for every chunk. */
public final class Plain {
    private static final Sampler SAMPLER = Sampler.linear().withAddress(Address.BORDER);

    private Plain() {}

    public static Operation forward(Header header, List<Pose> poses, VoxelGrid grid, Source voxels) {
        Size size = grid.size();
        float[] rays = new float[18 * poses.size()];
        int n = 0;
        for (Pose p : poses) {
            Vec3 q = p.abreast(0, 0, Vec3.ZERO);
            Vec3 d = p.direction(0, 0);
            for (Vec3 v : List.of(
                    q,
                    p.abreast(1, 0, Vec3.ZERO).minus(q),
                    p.abreast(0, 1, Vec3.ZERO).minus(q),
                    d,
                    p.direction(1, 0).minus(d),
                    p.direction(0, 1).minus(d))) {
                for (double c : v.toArray()) {
                    rays[n++] = (float) c;
                }
            }
        }
        Basis steps = grid.steps();
        Calibration calibration = voxels.header().calibration();
        return Operation.of("forward projection", header, chunk -> {
            Chunk.Reader in = chunk.pixels(voxels, chunk.frame(), Region.of(size));
            Image floats = chunk.scratch(Format.FLOAT, Size.of(size.width(), size.height(), size.depth()));
            chunk.runFirst(Task.fill(floats, (x, y, z) ->
                    (float) calibration.value(in.getDouble4(x, y, z).x())));
            Texture3D texture = Texture3D.of(chunk.sampled(floats), SAMPLER);
            Region region = chunk.region();
            float left = region.x() - (header.size().width() - 1) / 2f;
            float top = region.y() - (header.size().height() - 1) / 2f;
            int first = region.z();
            return (column, row, view) -> {
                float[] ray = new float[6];
                for (int i = 0; i < 6; i++) {
                    int at = 18 * (first + view) + i / 3 * 9 + i % 3;
                    ray[i] = rays[at] + (left + column) * rays[at + 3] + (top + row) * rays[at + 6];
                }
                float most = Math.max(Math.abs(ray[3]), Math.max(Math.abs(ray[4]), Math.abs(ray[5])));
                int axis = most == Math.abs(ray[3]) ? 0 : most == Math.abs(ray[4]) ? 1 : 2;
                int planes = axis == 0 ? floats.width() : axis == 1 ? floats.height() : floats.depth();
                float dx = ray[3] / ray[3 + axis];
                float dy = ray[4] / ray[3 + axis];
                float dz = ray[5] / ray[3 + axis];
                float sum = 0;
                for (int plane = 0; plane < planes; plane++) {
                    float t = plane - (planes - 1) / 2f - ray[axis];
                    sum += texture.sample(
                            ray[0] + t * dx + floats.width() / 2f,
                            ray[1] + t * dy + floats.height() / 2f,
                            ray[2] + t * dz + floats.depth() / 2f);
                }
                return Double4.all(sum * steps.combine(new Vec3(dx, dy, dz)).length());
            };
        });
    }

    public static Operation back(
            Header header,
            Scan scan,
            List<Pose> poses,
            VoxelGrid grid,
            Source projections,
            double @Nullable [] depths) {
        float[] m = new float[13 * poses.size()];
        int n = 0;
        for (int view = 0; view < poses.size(); view++) {
            Pose p = poses.get(view);
            Vec3 h = p.homogeneous(Vec3.ZERO);
            for (Vec3 v : List.of(
                    h,
                    p.homogeneous(new Vec3(1, 0, 0)).minus(h),
                    p.homogeneous(new Vec3(0, 1, 0)).minus(h),
                    p.homogeneous(new Vec3(0, 0, 1)).minus(h))) {
                for (double c : v.toArray()) {
                    m[n++] = (float) c;
                }
            }
            m[n++] = (float)
                    (depths != null
                            ? depths[view] * depths[view]
                            : grid.steps().combine(p.direction(0, 0)).length()
                                    / Math.abs(p.basis().volume()));
        }
        boolean cone = scan.beam() == Scan.Beam.CONE;
        boolean squared = cone || depths != null;
        boolean sinogram = projections.header().size().height() != scan.rows();
        Calibration calibration = projections.header().calibration();
        return Operation.of("back-projection", header, chunk -> {
            Chunk.Reader in = chunk.pixels(
                    projections, chunk.frame(), Region.of(projections.header().size()));
            Image floats = chunk.scratch(Format.FLOAT, scan.projections().size());
            chunk.runFirst(Task.fill(floats, (x, y, z) -> (float) calibration.value(
                    in.getDouble4(x, sinogram ? z : y, sinogram ? 0 : z).x())));
            Texture2D texture = Texture2D.layered(chunk.sampled(floats), SAMPLER);
            Region region = chunk.region();
            float left = region.x() - (grid.size().width() - 1) / 2f;
            float top = region.y() - (grid.size().height() - 1) / 2f;
            float front = region.z() - (grid.size().depth() - 1) / 2f;
            return (x, y, z) -> {
                float sum = 0;
                for (int view = 0; view < floats.depth(); view++) {
                    float[] h = new float[3];
                    for (int i = 0; i < 3; i++) {
                        int at = 13 * view + i;
                        h[i] = m[at] + (left + x) * m[at + 3] + (top + y) * m[at + 6] + (front + z) * m[at + 9];
                    }
                    float r = 1 / h[2];
                    sum += m[13 * view + 12]
                            * (squared ? r * r : r)
                            * texture.layer(view)
                                    .sample(
                                            h[0] * r + floats.width() / 2f,
                                            (cone ? h[1] * r : h[1]) + floats.height() / 2f);
                }
                return Double4.all(sum);
            };
        });
    }
}
