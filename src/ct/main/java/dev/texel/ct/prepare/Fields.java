package dev.texel.ct.prepare;

import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Axis;
import dev.texel.ops.Chunk;
import dev.texel.ops.Operation;
import dev.texel.ops.Projection;
import java.util.Optional;

/**
 * What each of a detector's pixels counts, as pictures of floats. They have one frame, or one for each channel.
 *
 * @param dark with no beam
 * @param gain further with the open beam, or NaN if the pixel is bad
 */
public record Fields(Source dark, Source gain) {
    /** A pixel is compared with those up to this far away. */
    private static final int NEAR = 2;

    /** It is bad if over half of them differ by this factor, in one direction. */
    private static final float UNLIKE = 1.5f;

    /** A patch of dead pixels hides from that test, so each is also compared with some along its row, up to this far. */
    private static final int FAR = 32;

    private static final int FAR_STEP = 4;

    /** It is dead if a quarter of those respond this many times as much. */
    private static final float DEAD = 20;

    /** Throws {@link IllegalArgumentException} if a field does not fit the counts. */
    public static Fields of(Header counts, Source flat, Optional<Source> dark) {
        requireOneChannel(counts, "projections");
        Source open = mean(flat, "flat field", counts);
        Source closed = dark.map(field -> mean(field, "dark field", counts))
                .orElseGet(() -> Operation.of("no dark field", open.header(), _ -> (_, _, _) -> Double4.ZERO));
        Header header = (open.header().frames() > 1 ? open : closed).header();
        Operation response = Operation.of("response", header, chunk -> {
            Chunk.Reader high = chunk.pixels(open, frameOf(open, header, chunk.frame()), chunk.region());
            Chunk.Reader low = chunk.pixels(closed, frameOf(closed, header, chunk.frame()), chunk.region());
            return (x, y, z) -> Double4.all((float) high.getDouble4(x, y, z).x()
                    - (float) low.getDouble4(x, y, z).x());
        });
        return new Fields(closed, Operation.of("bad pixels", header, chunk -> {
            Region part = chunk.region();
            Region around = widened(part, FAR, NEAR, header.size());
            Image responses = chunk.image(response, chunk.frame(), around);
            return (x, y, _) -> Double4.all(gain(responses, part.x() - around.x() + x, part.y() - around.y() + y));
        }));
    }

    /** Returns the frame of a field that serves one of the counts. */
    static int frameOf(Source field, Header counts, int frame) {
        return field.header().frames() == 1 ? 0 : counts.index(frame, Dimension.CHANNEL);
    }

    /** Returns a region with further columns and rows on each side, as far as an image has them. */
    static Region widened(Region part, int columns, int rows, Size size) {
        int left = Math.max(part.x() - columns, 0);
        int top = Math.max(part.y() - rows, 0);
        int right = Math.min(part.x() + part.width() + columns, size.width());
        int bottom = Math.min(part.y() + part.height() + rows, size.height());
        return new Region(left, top, part.z(), right - left, bottom - top, part.depth());
    }

    private static float gain(Image responses, int x, int y) {
        float own = responses.get(x, y);
        int near = -1;
        int higher = 0;
        int lower = 0;
        for (int j = Math.max(y - NEAR, 0); j <= Math.min(y + NEAR, responses.height() - 1); j++) {
            for (int i = Math.max(x - NEAR, 0); i <= Math.min(x + NEAR, responses.width() - 1); i++) {
                float other = responses.get(i, j);
                near++;
                higher += other > UNLIKE * own ? 1 : 0;
                lower += UNLIKE * other < own ? 1 : 0;
            }
        }
        int alive = 0;
        for (int i = x - FAR; i <= x + FAR; i += FAR_STEP) {
            alive += i >= 0 && i < responses.width() && responses.get(i, y) > DEAD * own ? 1 : 0;
        }
        boolean usual = 2 * Math.max(higher, lower) <= Math.max(near, 2) && alive < FAR / FAR_STEP / 2;
        return usual && own > 0 && Float.isFinite(own) ? own : Float.NaN;
    }

    private static Source mean(Source field, String what, Header counts) {
        Header header = field.header();
        requireOneChannel(header, what);
        Size size = header.size();
        Size detector = counts.size();
        boolean ofRows = size.height() != detector.height();
        boolean sinogram = detector.depth() == 1 || (detector.height() == 1 && size.depth() == 1);
        if (size.width() != detector.width() || (ofRows && !sinogram)) {
            throw new IllegalArgumentException("the %s is %d x %d, but the projections are %d x %d"
                    .formatted(what, size.width(), size.height(), detector.width(), detector.height()));
        }
        int channels = header.length(Dimension.CHANNEL);
        boolean byChannel = counts.length(Dimension.CHANNEL) > 1;
        if (byChannel && channels != 1 && channels != counts.length(Dimension.CHANNEL)) {
            throw new IllegalArgumentException("the %s has %d channels, but the projections have %d"
                    .formatted(what, channels, counts.length(Dimension.CHANNEL)));
        }
        Source mean = Operation.of(what, Pages.floats(header).withoutGeometry(), chunk -> {
            Values values = Values.of(chunk, field, chunk.frame(), chunk.region());
            return (x, y, z) -> Double4.all(values.get(x, y, z));
        });
        mean = size.depth() > 1 ? Projection.MEAN.along(mean, Axis.Z) : mean;
        for (Dimension dimension : Dimension.values()) {
            if (header.length(dimension) > 1 && !(byChannel && dimension == Dimension.CHANNEL)) {
                mean = Projection.MEAN.along(mean, dimension);
            }
        }
        return ofRows ? repeated(Projection.MEAN.along(mean, Axis.Y), detector.height()) : mean;
    }

    private static Source repeated(Source row, int times) {
        Header header = row.header().withSize(Size.of(row.header().size().width(), times));
        return Operation.of("repeat", header, chunk -> {
            Region part = chunk.region();
            Image one = chunk.image(row, chunk.frame(), new Region(part.x(), 0, 0, part.width(), 1, 1));
            return (x, _, _) -> one.getBits4(x, 0);
        });
    }

    private static void requireOneChannel(Header header, String what) {
        if (header.format().channels() != 1) {
            throw new IllegalArgumentException("the %s must be grey, not %s".formatted(what, header.format()));
        }
    }
}
