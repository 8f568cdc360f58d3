package dev.texel.io.tiff;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.io.spi.Affines;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells from two headers which of an input's planes a result has, so that notes can follow their planes. Each list has
 * the input's index for each of the result's, and is empty if that is not known.
 */
record PlaneOrigins(Header original, Header result) {
    private static final double ROUNDING = 1e-6;

    /** A crop along a dimension is known by the names, or the colours, that are left. */
    List<Integer> along(Dimension dimension) {
        int length = result.length(dimension);
        if (length == original.length(dimension)) {
            return run(0, length);
        }
        List<Integer> named = find(result.names(dimension), original.names(dimension), dimension);
        return named.isEmpty() && dimension == Dimension.CHANNEL
                ? find(result.palettes(), original.palettes(), dimension)
                : named;
    }

    private List<Integer> find(List<?> part, List<?> all, Dimension dimension) {
        int first = Collections.indexOfSubList(all, part);
        boolean oneEach = part.size() == result.length(dimension) && all.size() == original.length(dimension);
        return oneEach && first >= 0 && first == Collections.lastIndexOfSubList(all, part)
                ? run(first, part.size())
                : List.of();
    }

    /** A flip or a crop along z is known by the geometry. */
    List<Integer> slices() {
        int depth = result.size().depth();
        boolean all = depth == original.size().depth();
        if (original.geometry().isEmpty() || result.geometry().isEmpty() || depth == 1) {
            return all ? run(0, depth) : List.of(); // a projection lies where a slice could
        }
        Geometry from = original.geometry().get();
        Geometry to = result.geometry().get();
        double[] step = Affines.column(from.matrix(), 2);
        double cosine = Affines.dot(step, Affines.column(to.matrix(), 2)) / from.spacing()[2] / to.spacing()[2];
        if (Math.abs(cosine) < 1 - ROUNDING) {
            return List.of();
        } else if (all) {
            return cosine > 0 ? run(0, depth) : run(0, depth).reversed();
        }
        double first = (Affines.dot(step, to.origin()) - Affines.dot(step, from.origin())) / Affines.dot(step, step);
        int z = (int) Math.round(first);
        Size whole = original.size();
        boolean cropped = cosine > 0
                && to.spacing()[2] == from.spacing()[2]
                && Math.abs(first - z) < ROUNDING
                && result.size().width() <= whole.width()
                && result.size().height() <= whole.height();
        return cropped && z >= 0 && z <= whole.depth() - depth ? run(z, depth) : List.of();
    }

    /** Returns the planes of one image, each counted in its own header's order. */
    List<Integer> planes() {
        List<Integer> channels = along(Dimension.CHANNEL);
        List<Integer> times = along(Dimension.TIME);
        List<Integer> slices = slices();
        Integer[] planes = new Integer[channels.size() * times.size() * slices.size()];
        if (planes.length != result.stackedSize().depth()) {
            return List.of();
        }
        for (int frame = 0; frame < result.frames(); frame++) {
            int old = channels.get(result.index(frame, Dimension.CHANNEL)) * original.stride(Dimension.CHANNEL)
                    + times.get(result.index(frame, Dimension.TIME)) * original.stride(Dimension.TIME);
            for (int z = 0; z < slices.size(); z++) {
                planes[(int) result.plane(frame, z)] = (int) original.plane(old, slices.get(z));
            }
        }
        return List.of(planes);
    }

    private static List<Integer> run(int first, int count) {
        return IntStream.range(first, first + count).boxed().toList();
    }
}
