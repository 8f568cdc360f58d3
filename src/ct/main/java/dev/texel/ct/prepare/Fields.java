package dev.texel.ct.prepare;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What each of a detector's pixels counts, as pictures of floats.
 *
 * @param dark with no beam
 * @param gain further with the open beam, or NaN if the pixel is bad
 */
public record Fields(Image dark, Image gain) {
    /** A pixel is compared with those up to this far away. */
    private static final int NEAR = 2;

    /** It is bad if over half of them differ by this factor, in one direction. */
    private static final float UNLIKE = 1.5f;

    /** A patch of dead pixels hides from that test, so each is also compared with some along its row, up to this far. */
    private static final int FAR = 32;

    private static final int FAR_STEP = 4;

    /** It is dead if a quarter of those respond this many times as much. */
    private static final float DEAD = 20;

    /** Reads the fields of each channel, or throws {@link IllegalArgumentException} if they do not suit the counts. */
    public static List<Fields> of(Source counts, Source flat, Optional<Source> dark) {
        Header header = counts.header();
        requireOneChannel(header, "projections");
        requireFits(flat.header(), "flat field", header);
        dark.ifPresent(field -> requireFits(field.header(), "dark field", header));
        return IntStream.range(0, header.length(Dimension.CHANNEL))
                .mapToObj(channel -> ofChannel(counts, flat, dark, channel))
                .toList();
    }

    private static Fields ofChannel(Source counts, Source flat, Optional<Source> dark, int channel) {
        Header header = counts.header();
        int width = header.size().width();
        int height = header.size().height();
        float[] responses = mean(flat, header, channel);
        float[] closed = dark.map(field -> mean(field, header, channel)).orElseGet(() -> new float[responses.length]);
        for (int i = 0; i < responses.length; i++) {
            responses[i] -= closed[i];
        }
        float[] gains = new float[responses.length];
        IntStream.range(0, gains.length).parallel().forEach(i -> gains[i] = gain(responses, width, i));
        requireMostlyGood(responses, gains);
        StuckPixels.mark(counts, channel * header.stride(Dimension.CHANNEL), closed, gains);
        Fields fields = new Fields(Image.of(Format.FLOAT, width, height), Image.of(Format.FLOAT, width, height));
        for (int i = 0; i < gains.length; i++) {
            fields.dark.set(i % width, i / width, closed[i]);
            fields.gain.set(i % width, i / width, gains[i]);
        }
        return fields;
    }

    private static float gain(float[] responses, int width, int index) {
        int x = index % width;
        int y = index / width;
        float own = responses[index];
        int near = -1;
        int higher = 0;
        int lower = 0;
        for (int j = Math.max(y - NEAR, 0); j <= Math.min(y + NEAR, responses.length / width - 1); j++) {
            for (int i = Math.max(x - NEAR, 0); i <= Math.min(x + NEAR, width - 1); i++) {
                float other = responses[j * width + i];
                near++;
                higher += other > UNLIKE * own ? 1 : 0;
                lower += UNLIKE * other < own ? 1 : 0;
            }
        }
        int alive = 0;
        for (int i = x - FAR; i <= x + FAR; i += FAR_STEP) {
            alive += i >= 0 && i < width && responses[y * width + i] > DEAD * own ? 1 : 0;
        }
        boolean usual = 2 * Math.max(higher, lower) <= Math.max(near, 2) && alive < FAR / FAR_STEP / 2;
        return usual && own > 0 && Float.isFinite(own) ? own : Float.NaN;
    }

    private static void requireMostlyGood(float[] responses, float[] gains) {
        long bad = IntStream.range(0, gains.length)
                .filter(i -> Float.isNaN(gains[i]))
                .count();
        if (2 * bad > gains.length) {
            long negative = IntStream.range(0, gains.length)
                    .filter(i -> responses[i] < 0)
                    .count();
            throw new IllegalArgumentException("%d%% of the pixels are bad in the fields: %s"
                    .formatted(
                            100 * bad / gains.length,
                            negative > 0.75 * bad
                                    ? "the flat field is darker than the dark field, so they seem to be swapped"
                                    : "the flat field seems to have no beam there. If the beam is narrow, crop to it"));
        }
    }

    /** Averages a field's pictures, and also their rows if those are a sinogram's stack. */
    private static float[] mean(Source field, Header counts, int channel) {
        Header header = field.header();
        Size size = header.size();
        boolean byChannel = counts.length(Dimension.CHANNEL) > 1 && header.length(Dimension.CHANNEL) > 1;
        double[] sums =
                new double[size.width() * (size.height() == counts.size().height() ? size.height() : 1)];
        long terms = 0;
        for (int frame = 0; frame < header.frames(); frame++) {
            if (byChannel && header.index(frame, Dimension.CHANNEL) != channel) {
                continue;
            }
            for (int z = 0; z < size.depth(); z++) {
                float[] picture = Values.read(field, frame, new Region(0, 0, z, size.width(), size.height(), 1));
                for (int i = 0; i < picture.length; i++) {
                    sums[i % sums.length] += picture[i];
                }
                terms += picture.length / sums.length;
            }
        }
        float[] mean = new float[size.width() * counts.size().height()];
        for (int i = 0; i < mean.length; i++) {
            mean[i] = (float) (sums[i % sums.length] / terms);
        }
        return mean;
    }

    private static void requireFits(Header field, String what, Header counts) {
        requireOneChannel(field, what);
        Size size = field.size();
        Size detector = counts.size();
        boolean sinogram = detector.depth() == 1 || (detector.height() == 1 && size.depth() == 1);
        if (size.width() != detector.width() || (size.height() != detector.height() && !sinogram)) {
            throw new IllegalArgumentException("the %s is %d x %d, but the projections are %d x %d"
                    .formatted(what, size.width(), size.height(), detector.width(), detector.height()));
        }
        int channels = field.length(Dimension.CHANNEL);
        int wanted = counts.length(Dimension.CHANNEL);
        if (wanted > 1 && channels != 1 && channels != wanted) {
            throw new IllegalArgumentException(
                    "the %s has %d channels, but the projections have %d".formatted(what, channels, wanted));
        }
    }

    private static void requireOneChannel(Header header, String what) {
        if (header.format().channels() != 1) {
            throw new IllegalArgumentException("the %s must be grey, not %s".formatted(what, header.format()));
        }
    }
}
