package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Header;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** What MetaMorph says of an STK file, whose planes are all appended to one page. */
final class MetaMorphTags {
    /** A plane's record has its distance in z as a rational, and the day and millisecond of its making and change. */
    private static final int PLANE_BYTES = 24;

    private static final double MILLISECONDS_A_DAY = 86_400_000;

    private static final int IS_CALIBRATED = 3;
    private static final int PIXEL_WIDTH = 4;
    private static final int PIXEL_HEIGHT = 5;
    private static final int UNIT = 6;

    private MetaMorphTags() {}

    /** Planes with no distance between them, made at different times, are a film. */
    static TiffAxis axis(TiffDirectory tags) throws IOException {
        boolean film = !(distance(tags) > 0) && timeStep(tags) > 0;
        return new TiffAxis(film ? 'T' : 'Z', tags.count(TiffTag.METAMORPH_PLANES));
    }

    static Header describe(Header header, TiffDirectory tags) throws IOException {
        Header timed = axis(tags).letter() == 'T' ? header.withTimeStep(timeStep(tags)) : header;
        Map<Integer, Long> settings = settings(tags);
        Long width = settings.get(PIXEL_WIDTH);
        Long height = settings.get(PIXEL_HEIGHT);
        Long unit = settings.get(UNIT);
        if (settings.getOrDefault(IS_CALIBRATED, 0L) == 0 || width == null || height == null || unit == null) {
            return timed;
        }
        byte[] name = tags.input.bytes(
                unit + Integer.BYTES, tags.read(unit, Integer.BYTES).getInt());
        return TiffResolution.geometry(
                        rational(tags, width),
                        rational(tags, height),
                        distance(tags) > 0 ? distance(tags) : 1,
                        new String(name, ISO_8859_1).trim())
                .map(timed::withGeometry)
                .orElse(timed);
    }

    /** Returns the value of each setting or, if it is no integer, the value's position. */
    private static Map<Integer, Long> settings(TiffDirectory tags) throws IOException {
        TiffTag tag = TiffTag.METAMORPH_SETTINGS;
        ByteBuffer pairs = tags.read(tags.positionOf(tag), (long) (8.0 * tags.count(tag)));
        Map<Integer, Long> settings = new HashMap<>();
        while (pairs.hasRemaining()) {
            settings.put(pairs.getInt(), Integer.toUnsignedLong(pairs.getInt()));
        }
        return settings;
    }

    private static double distance(TiffDirectory tags) throws IOException {
        return Math.abs(rational(tags, tags.positionOf(TiffTag.METAMORPH_PLANES)));
    }

    private static double rational(TiffDirectory tags, long position) throws IOException {
        ByteBuffer terms = tags.read(position, 2 * Integer.BYTES);
        return (double) terms.getInt() / terms.getInt();
    }

    /** Returns the mean of the seconds between planes. */
    private static double timeStep(TiffDirectory tags) throws IOException {
        long steps = tags.count(TiffTag.METAMORPH_PLANES) - 1;
        return steps < 1 ? 0 : (milliseconds(tags, steps) - milliseconds(tags, 0)) / 1000 / steps;
    }

    private static double milliseconds(TiffDirectory tags, long plane) throws IOException {
        ByteBuffer record = tags.read(tags.positionOf(TiffTag.METAMORPH_PLANES) + plane * PLANE_BYTES, PLANE_BYTES);
        return record.getInt(8) * MILLISECONDS_A_DAY + record.getInt(12);
    }
}
