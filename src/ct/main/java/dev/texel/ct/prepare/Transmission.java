package dev.texel.ct.prepare;

import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Maths;
import dev.texel.ops.Operation;
import java.util.Arrays;
import java.util.List;

/**
 * The fraction of the open beam that each pixel of a chunk gets, with bad pixels mended. However dark a pixel is, it may
 * see a bead or a wire, so only {@link Fields} can tell that it is dead.
 *
 * @param halfCount what is assumed where nothing gets through, or 0 if the counts are not integers
 */
public record Transmission(Values counts, Image dark, Image gain, int views, float halfCount) {
    /** Good neighbours are looked for this far along a row, which crosses the gap between a detector's modules. */
    private static final int COLUMNS = 32;

    /** Further rows would make each slab read more. */
    private static final int ROWS = 2;

    /** The neighbours that are taken from each of the four directions. */
    private static final int TAKEN = 3;

    /** A pixel up to this fraction is believed, whatever its neighbours have: it may see a crack. */
    static final float BRIGHT = 1.2f;

    /** A bright pixel is hot if it has this many times as much as its neighbours. */
    static final float HOT = 1.5f;

    /** The fraction that is assumed where nothing gets through, if there is no half count. */
    private static final float LEAST = 0x1p-16f;

    /** Noise does not take a dark field of this many counts to 0, so such a reading was lost. */
    private static final float OFFSET = 32;

    /** Returns the line integrals, from the fields of each channel. */
    public static Operation logarithm(Source counts, List<Fields> channels) {
        Header header = counts.header();
        float halfCount = header.format().component().isFloat()
                ? 0
                : (float) Math.abs(header.calibration().scale() / 2);
        return Operation.of("flat field", Pages.floats(header), chunk -> {
            Fields fields = channels.get(header.index(chunk.frame(), Dimension.CHANNEL));
            Region part = chunk.region();
            Region around = widened(part, header.size());
            Region pixels = new Region(around.x(), around.y(), 0, around.width(), around.height(), 1);
            Transmission transmission = new Transmission(
                    Values.of(chunk.withoutFusion(), counts, chunk.frame(), around),
                    chunk.image(fields.dark(), 0, pixels),
                    chunk.image(fields.gain(), 0, pixels),
                    around.depth(),
                    halfCount);
            int left = part.x() - around.x();
            int top = part.y() - around.y();
            int front = part.z() - around.z();
            return (x, y, z) -> Double4.all(0 - Maths.log(transmission.mended(left + x, top + y, front + z)));
        });
    }

    /** Returns a region with its neighbouring columns, rows and views, as far as an image has them. */
    private static Region widened(Region part, Size size) {
        int left = Math.max(part.x() - COLUMNS, 0);
        int top = Math.max(part.y() - ROWS, 0);
        int front = Math.max(part.z() - 1, 0);
        int right = Math.min(part.x() + part.width() + COLUMNS, size.width());
        int bottom = Math.min(part.y() + part.height() + ROWS, size.height());
        int back = Math.min(part.z() + part.depth() + 1, size.depth());
        return new Region(left, top, front, right - left, bottom - top, back - front);
    }

    /** Returns a fraction above 0, or NaN if the pixel measured nothing. */
    private float measured(int x, int y, int z) {
        float count = counts.get(x, y, z);
        float closed = dark.get(x, y);
        float open = gain.get(x, y);
        float fraction = (count - closed) / open;
        if (!Float.isFinite(fraction) || (count <= 0 && closed >= OFFSET)) {
            return Float.NaN;
        }
        return fraction > 0 ? fraction : halfCount > 0 ? halfCount / open : LEAST;
    }

    private float mended(int x, int y, int z) {
        float own = measured(x, y, z);
        if (own <= BRIGHT || (own > BRIGHT && !isZinger(own, x, y, z))) {
            return own;
        }
        float[] neighbours = new float[4 * TAKEN];
        int count = gather(neighbours, x, y, z);
        if (count == 0) {
            return Float.isNaN(own) ? 1 : own;
        }
        Arrays.sort(neighbours, 0, count);
        float lower = neighbours[(count - 1) / 2];
        return Math.fma(neighbours[count / 2] - lower, 0.5f, lower);
    }

    /** A stray photon lights a pixel or two in one view. A real fringe is longer, or is in the next view too. */
    private boolean isZinger(float own, int x, int y, int z) {
        int alike = 0;
        for (int k = Math.max(z - 1, 0); k <= Math.min(z + 1, views - 1); k++) {
            for (int j = Math.max(y - ROWS, 0); j <= Math.min(y + ROWS, gain.height() - 1); j++) {
                for (int i = Math.max(x - ROWS, 0); i <= Math.min(x + ROWS, gain.width() - 1); i++) {
                    alike += HOT * measured(i, j, k) >= own ? (k == z ? 1 : 2) : 0;
                }
            }
        }
        return alike <= 2;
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
                if (!Float.isNaN(other)) {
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
}
