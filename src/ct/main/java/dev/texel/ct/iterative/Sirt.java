package dev.texel.ct.iterative;

import dev.texel.data.Image;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;

/** SIRT: each step spreads every ray's residual evenly along it, and moves a voxel by the mean over its rays. */
public final class Sirt {
    private Sirt() {}

    /**
     * Prepares the tasks.
     *
     * @param shortestRay the least that a ray's length counts as. One that only grazes the volume would otherwise put
     *     all that it met outside into a sliver of a voxel
     */
    public static Iteration in(Workspace space, float lowerBound, float shortestRay) {
        Image b = space.projections();
        Image lengths = space.projections();
        Image rays = space.projections();
        Image x = space.volume();
        Image weights = space.volume();
        Image sums = space.volume();
        Task forward = space.forward(x, rays);
        Task back = space.back(rays, sums);
        Task measure = space.measure(b.size(), (i, j, k) -> b.get(i, j, k) - rays.get(i, j, k));
        Graph start = Graph.of(
                Workspace.constant(x, 1),
                forward,
                Task.fill(lengths, (i, j, k) -> Math.max(rays.get(i, j, k), shortestRay)),
                Workspace.constant(rays, 1),
                back,
                Workspace.copy(sums, weights),
                Workspace.constant(x, 0),
                Workspace.constant(rays, 0),
                measure);
        Graph step = Graph.of(
                Task.fill(rays, (i, j, k) -> (b.get(i, j, k) - rays.get(i, j, k)) / lengths.get(i, j, k)),
                back,
                Task.fill(x, (i, j, k) -> {
                    float weight = weights.get(i, j, k);
                    return Math.max(x.get(i, j, k) + (weight > 0 ? sums.get(i, j, k) / weight : 0), lowerBound);
                }),
                forward,
                measure);
        return new Iteration(b, x, start, step);
    }
}
