package dev.texel.io.tiff;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Lineage;
import java.util.List;

/**
 * Tells which of an input's planes a result has, so that notes can follow their planes. Each list has the input's index
 * for each of the result's, and is empty if that is not known.
 */
record PlaneOrigins(Header original, Header result) {
    List<Integer> along(Dimension dimension) {
        return Lineage.points(original, result, dimension);
    }

    List<Integer> slices() {
        return Lineage.slices(original, result);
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
}
