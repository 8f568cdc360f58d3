package dev.texel.ct.prepare;

import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.kernel.Maths;
import dev.texel.ops.Operation;
import java.util.Arrays;

/** The fraction of the open beam that each pixel of a chunk gets, with bad pixels mended. */
public record Transmission(Values counts, Image dark, Image gain) {
    /** Good neighbours are looked for this far along a row, which crosses the gap between a detector's modules. */
    private static final int COLUMNS = 32;

    /** Further rows would make each slab read more. */
    private static final int ROWS = 2;

    /** The neighbours that are taken from each of the four directions. */
    private static final int TAKEN = 3;

    /** A pixel between these fractions is believed, whatever its neighbours have: it may see a thin wire or a crack. */
    private static final float BRIGHT = 1.2f;

    private static final float DIM = 0.02f;

    /** A bright pixel is hot if it has this many times as much as its neighbours. */
    private static final float HOT = 1.5f;

    /** What is assumed where nothing gets through. */
    private static final float LEAST = 0x1p-16f;

    /** Returns the line integrals. */
    public static Operation logarithm(Source counts, Fields fields) {
        Header header = counts.header();
        return Operation.of("flat field", Pages.floats(header), chunk -> {
            Region part = chunk.region();
            Region around = Fields.widened(part, COLUMNS, ROWS, header.size());
            Region pixels = new Region(around.x(), around.y(), 0, around.width(), around.height(), 1);
            Transmission transmission = new Transmission(
                    Values.of(chunk.withoutFusion(), counts, chunk.frame(), around),
                    chunk.image(fields.dark(), Fields.frameOf(fields.dark(), header, chunk.frame()), pixels),
                    chunk.image(fields.gain(), Fields.frameOf(fields.gain(), header, chunk.frame()), pixels));
            int left = part.x() - around.x();
            int top = part.y() - around.y();
            return (x, y, z) -> Double4.all(0 - Maths.log(transmission.mended(left + x, top + y, z)));
        });
    }

    private float measured(int x, int y, int z) {
        return (counts.get(x, y, z) - dark.get(x, y)) / gain.get(x, y);
    }

    private float mended(int x, int y, int z) {
        float own = measured(x, y, z);
        if (own >= DIM && own <= BRIGHT) {
            return own;
        }
        float[] neighbours = new float[4 * TAKEN];
        int count = gather(neighbours, x, y, z);
        if (count == 0) {
            return isPossible(own) ? own : own <= 0 && Float.isFinite(own) ? LEAST : 1;
        }
        Arrays.sort(neighbours, 0, count);
        // At an edge, half of the neighbours are unlike a good pixel, so it is compared with the nearer of the middle
        // two.
        float lower = neighbours[(count - 1) / 2];
        float upper = neighbours[count / 2];
        boolean believed = isPossible(own) && (own > BRIGHT ? own <= HOT * upper : own >= DIM * lower);
        return believed ? own : Math.fma(upper - lower, 0.5f, lower);
    }

    /** Collects the nearest neighbours that could be right, and returns their number. */
    private int gather(float[] neighbours, int x, int y, int z) {
        int count = 0;
        int direction = 0;
        int distance = 0;
        int taken = 0;
        // One loop for all directions keeps the kernel short.
        while (direction < 4) {
            distance++;
            int signed = (direction & 1) == 0 ? distance : -distance;
            int i = direction < 2 ? x + signed : x;
            int j = direction < 2 ? y : y + signed;
            boolean inside = i >= 0 && i < gain.width() && j >= 0 && j < gain.height();
            if (inside && taken < TAKEN && distance <= (direction < 2 ? COLUMNS : ROWS)) {
                float other = measured(i, j, z);
                if (isPossible(other)) {
                    neighbours[count++] = other;
                    taken++;
                }
            } else {
                direction++;
                distance = 0;
                taken = 0;
            }
        }
        return count;
    }

    private static boolean isPossible(float fraction) {
        return fraction > 0 && Float.isFinite(fraction);
    }
}
