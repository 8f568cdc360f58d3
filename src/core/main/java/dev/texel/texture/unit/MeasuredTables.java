package dev.texel.texture.unit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The constants that were measured from the hardware. */
final class MeasuredTables {
    private static final List<String> LINES = lines();

    /** The bits of the float that each sRGB code decodes to. */
    static final int[] SRGB = numbers("srgb ", 16);

    /** For each sRGB code, the filter's exponent in the upper 16 bits and its significand in the lower. */
    static final int[] SRGB_PARTS =
            IntStream.range(0, SRGB.length).map(MeasuredTables::srgbParts).toArray();

    /** Three coefficients for each of the 128 segments of the approximate reciprocal. */
    static final int[] RECIPROCAL = numbers("reciprocal ", 10);

    private MeasuredTables() {}

    private static int srgbParts(int code) {
        int exponent = 8
                + (int) IntStream.of(32, 48, 64, 96, 136, 184, 248)
                        .filter(step -> step <= code)
                        .count();
        return (exponent << 16) | (int) Math.scalb(Float.intBitsToFloat(SRGB[code]), 22 - exponent);
    }

    private static int[] numbers(String table, int radix) {
        return LINES.stream()
                .filter(line -> line.startsWith(table))
                .flatMap(line -> Stream.of(line.split(" ", -1)).skip(2))
                .mapToInt(number -> Integer.parseInt(number, radix))
                .toArray();
    }

    private static List<String> lines() {
        try (InputStream in =
                Objects.requireNonNull(MeasuredTables.class.getResourceAsStream("tables.txt"), "tables.txt")) {
            return new String(in.readAllBytes(), US_ASCII).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
