package dev.texel.ct.iterative;

import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;

/**
 * Conjugate gradients for least squares. The textbook's step length assumes an exact adjoint, and diverges in the end
 * without one. Here it is the one that minimizes the residual along the direction, so that never grows.
 */
public final class Cgls {
    private Cgls() {}

    public static Iteration in(Workspace space) {
        Image r = space.projections();
        Image q = space.projections();
        Image x = space.volume();
        Image s = space.volume();
        Image p = space.volume();
        Doubles ss = space.scalar();
        Doubles lastSs = space.scalar();
        Doubles rq = space.scalar();
        Doubles qq = space.scalar();
        Floats factor = space.factor();
        Task measure = space.measure(r.size(), (i, j, k) -> r.get(i, j, k));
        Graph start = Graph.of(Workspace.constant(x, 0), Workspace.constant(p, 0), Task.fill(lastSs, _ -> 0), measure);
        Graph step = Graph.of(
                space.back(r, s),
                dot(s, s, ss),
                ratio(ss, lastSs, factor),
                Task.fill(p, (i, j, k) -> Math.fma(factor.get(0), p.get(i, j, k), s.get(i, j, k))),
                Task.fill(lastSs, _ -> ss.get(0)),
                space.forward(p, q),
                dot(r, q, rq),
                dot(q, q, qq),
                ratio(rq, qq, factor),
                Task.fill(x, (i, j, k) -> Math.fma(factor.get(0), p.get(i, j, k), x.get(i, j, k))),
                Task.fill(r, (i, j, k) -> Math.fma(-factor.get(0), q.get(i, j, k), r.get(i, j, k))),
                measure);
        return new Iteration(r, x, start, step);
    }

    private static Task dot(Image a, Image b, Doubles result) {
        return Reduction.SUM.over(a.size()).into(result, (i, j, k) ->
                new double[] {(double) a.get(i, j, k) * b.get(i, j, k)});
    }

    private static Task ratio(Doubles above, Doubles below, Floats result) {
        return Task.fill(result, _ -> below.get(0) > 0 ? (float) (above.get(0) / below.get(0)) : 0);
    }
}
