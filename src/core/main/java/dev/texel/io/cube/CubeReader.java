package dev.texel.io.cube;

import dev.texel.data.ColourTable;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.LineTokenizer;
import dev.texel.io.spi.NumberParser;
import dev.texel.io.spi.PackedPixels;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code .cube}: keywords, then the curves' entries, then the cube's, in which red changes fastest. */
public final class CubeReader {
    private static final String COMMENT = "#";
    private static final int MAX_CURVE = 1 << 24;
    private static final int MAX_SIDE = 1024;

    private final InputFile input;
    private final LineTokenizer text;
    private final Map<String, Long> keywordLines = new HashMap<>();
    private final Domain curvesDomain = new Domain();
    private final Domain cubeDomain = new Domain();
    private final Domain firstDomain = new Domain();
    private @Nullable Size curves;
    private @Nullable Size cube;
    private boolean atEntry;
    private long entries;

    /** The range of inputs, and the last line that set it, or 0. */
    private static final class Domain {
        Float4 min = Float4.ZERO;
        Float4 max = Float4.all(1);
        long line;
    }

    private CubeReader(InputFile input) throws IOException {
        this.input = input;
        this.text = new LineTokenizer(input);
    }

    public static ColourTable read(InputFile input) throws IOException {
        CubeReader reader = new CubeReader(input);
        reader.readKeywords();
        return reader.readTable();
    }

    private void readKeywords() throws IOException {
        while (text.next(COMMENT)) {
            String first = text.words().getFirst();
            if (!Character.isLetter(first.charAt(0)) || NumberParser.isNumber(first)) {
                atEntry = true;
                return;
            }
            readKeyword(first.toUpperCase(Locale.ROOT));
        }
    }

    private void readKeyword(String keyword) throws FileRefusedException {
        switch (keyword) {
            case "LUT_1D_SIZE" -> curves = Size.of(length(keyword, MAX_CURVE));
            case "LUT_3D_SIZE" -> {
                int side = length(keyword, MAX_SIDE);
                cube = Size.of(side, side, side);
            }
            case "DOMAIN_MIN" -> firstDomain.min = bound(keyword);
            case "DOMAIN_MAX" -> firstDomain.max = bound(keyword);
            case "LUT_1D_INPUT_RANGE" -> readRange(keyword, curvesDomain);
            case "LUT_3D_INPUT_RANGE" -> readRange(keyword, cubeDomain);
            case "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE" ->
                text.warn(keyword + " is ignored: values are not scaled to video levels");
            default -> {
                if (keyword.startsWith("DOMAIN") || keyword.matches("LUT_?[123]D.*")) {
                    throw text.bad("the keyword %s is not known".formatted(LineTokenizer.quote(keyword)));
                } else if (!keyword.startsWith("TITLE")) {
                    text.warn("the unknown keyword %s is ignored".formatted(LineTokenizer.quote(keyword)));
                }
            }
        }
    }

    private void requireOnce(String keyword, int numbers) throws FileRefusedException {
        text.requireWords(
                1 + numbers, "%s and %s".formatted(keyword, numbers == 1 ? "a number" : numbers + " numbers"));
        Long earlier = keywordLines.put(keyword, text.line());
        if (earlier != null) {
            throw text.bad("%s was already given on line %d".formatted(keyword, earlier));
        }
    }

    private int length(String keyword, int max) throws FileRefusedException {
        requireOnce(keyword, 1);
        return (int) text.whole(1, keyword, 2, max);
    }

    private Float4 bound(String keyword) throws FileRefusedException {
        requireOnce(keyword, 3);
        firstDomain.line = text.line();
        return new Float4(finite(1), finite(2), finite(3), keyword.endsWith("MAX") ? 1 : 0);
    }

    private void readRange(String keyword, Domain domain) throws FileRefusedException {
        requireOnce(keyword, 2);
        domain.line = text.line();
        domain.min = Float4.all(finite(1));
        domain.max = Float4.all(finite(2));
    }

    private float finite(int index) throws FileRefusedException {
        float value = (float) text.number(index);
        if (!Float.isFinite(value)) {
            throw text.bad(LineTokenizer.quote(text.words().get(index)) + " is not a finite float");
        }
        return value;
    }

    private long expected() {
        return (curves == null ? 0 : curves.count()) + (cube == null ? 0 : cube.count());
    }

    private ColourTable readTable() throws IOException {
        if (curves != null && cube != null) {
            Domain second = checked(cubeDomain);
            ColourTable.Stage shaper = readStage(curves, first(curvesDomain));
            try {
                return ColourTable.of(shaper, readStage(cube, second));
            } catch (IOException e) {
                shaper.entries().close();
                throw e;
            }
        } else if (cube != null) {
            return ColourTable.of(readStage(cube, first(cubeDomain)));
        } else if (curves != null) {
            return ColourTable.of(readStage(curves, first(curvesDomain)));
        }
        throw text.bad("expected LUT_3D_SIZE or LUT_1D_SIZE before the entries");
    }

    /** Returns the first stage's domain. Adobe's DOMAIN and Resolve's INPUT_RANGE may both set it, if they agree. */
    private Domain first(Domain range) throws FileRefusedException {
        if (firstDomain.line == 0) {
            return checked(range);
        }
        for (int c = 0; c < 3 && range.line > 0; c++) {
            if (range.min.get(c) != firstDomain.min.get(c) || range.max.get(c) != firstDomain.max.get(c)) {
                throw input.bad(range.line, "this range differs from the domain on line " + firstDomain.line);
            }
        }
        return checked(firstDomain);
    }

    private Domain checked(Domain domain) throws FileRefusedException {
        for (int c = 0; c < 3; c++) {
            float min = domain.min.get(c);
            float max = domain.max.get(c);
            if (!(min < max && Float.isFinite(max - min))) {
                throw input.bad(domain.line, "the domain must rise, but runs from %s to %s".formatted(min, max));
            }
        }
        return domain;
    }

    private ColourTable.Stage readStage(Size size, Domain domain) throws IOException {
        text.requireRoom("%,d entries".formatted(expected()), 3.0 * expected());
        Image image = input.decode(Format.FLOAT4, size, pixels -> {
            for (long entry = 0; entry < size.count(); entry++) {
                readEntry(pixels, entry);
            }
        });
        return new ColourTable.Stage(image, domain.min, domain.max);
    }

    private void readEntry(PackedPixels pixels, long entry) throws IOException {
        if (!atEntry) {
            throw text.cutOff(entries, expected());
        }
        text.requireWords(3, "three numbers");
        for (int c = 0; c < 3; c++) {
            pixels.memory().setAtIndex(ValueLayout.JAVA_FLOAT, 4 * entry + c, finite(c));
        }
        atEntry = text.next(COMMENT);
        if (++entries == expected() && atEntry) {
            throw text.tooMany(entries);
        }
    }
}
