package dev.texel.ct.iterative;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;

/**
 * Conjugate gradients for least squares. The textbook's step length assumes an exact adjoint, and diverges in the end
 * without one. Here it is the one that minimizes the residual along the direction, so that never grows.
 *
 * <p>Each voxel's gradient is divided by the length of the rays within it, as in SIRT. Otherwise the voxels that few rays
 * meet would lag behind, and their neighbours would make up for them.
 */
public final class Cgls {
    private Cgls() {}

    public static Iteration in(Workspace space) {
        Image r = space.projections();
        Image q = space.projections();
        Image x = space.volume();
        Image s = space.volume();
        Image p = space.volume();
        Image weights = space.volume();
        Doubles ss = space.scalar();
        Doubles lastSs = space.scalar();
        Doubles rq = space.scalar();
        Doubles qq = space.scalar();
        Floats factor = space.factor();
        Task measure = space.measure(r.size(), (i, j, k) -> r.get(i, j, k));
        Task back = space.back(r, s);
        // Each back-projection has memory of its own, so this one finds the weights too, while q keeps the
        // measurements.
        Graph start = Graph.of(
                Workspace.copy(r, q),
                Workspace.constant(r, 1),
                back,
                Workspace.copy(s, weights),
                Workspace.copy(q, r),
                Workspace.constant(x, 0),
                Workspace.constant(p, 0),
                Task.fill(lastSs, _ -> 0),
                measure);
        Kernel.Float3D scaled = (i, j, k) -> weights.get(i, j, k) > 0 ? s.get(i, j, k) / weights.get(i, j, k) : 0;
        Graph step = Graph.of(
                back,
                dot(s, scaled, ss),
                ratio(ss, lastSs, factor),
                Task.fill(p, (i, j, k) -> Math.fma(factor.get(0), p.get(i, j, k), scaled.at(i, j, k))),
                Task.fill(lastSs, _ -> ss.get(0)),
                space.forward(p, q),
                dot(r, q::get, rq),
                dot(q, q::get, qq),
                ratio(rq, qq, factor),
                Task.fill(x, (i, j, k) -> Math.fma(factor.get(0), p.get(i, j, k), x.get(i, j, k))),
                Task.fill(r, (i, j, k) -> Math.fma(-factor.get(0), q.get(i, j, k), r.get(i, j, k))),
                measure);
        return new Iteration(r, x, start, step);
    }

    private static Task dot(Image a, Kernel.Float3D b, Doubles result) {
        return Reduction.SUM.over(a.size()).into(result, (i, j, k) ->
                new double[] {(double) a.get(i, j, k) * b.at(i, j, k)});
    }

    private static Task ratio(Doubles above, Doubles below, Floats result) {
        return Task.fill(result, _ -> below.get(0) > 0 ? (float) (above.get(0) / below.get(0)) : 0);
    }
}
