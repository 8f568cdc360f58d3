package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Header;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The shape of an array, as tifffile puts it in the description of its first page.
 *
 * @param letters one for each axis, and Q for those that have no name
 * @param isTruncated whether the other planes are appended to the first page
 * @param hasMore whether the user added notes of their own
 */
record ArrayDescription(List<Long> shape, String letters, boolean isTruncated, boolean hasMore) {
    static final char UNNAMED = 'Q';

    /** The most planes that are taken for channels when nothing says what they are. */
    private static final int FEW = 4;

    /**
     * The axes of an array, told apart.
     *
     * @param outer those along which the pages follow
     * @param samples the letter of the one that lies within a page, or S if its samples share a pixel
     */
    record Layout(List<TiffAxis> outer, char samples) {}

    static boolean isIn(TiffDirectory tags) throws IOException {
        return of(tags).isPresent();
    }

    static Optional<ArrayDescription> of(TiffDirectory tags) throws IOException {
        String text = new String(tags.layout(), UTF_8);
        Map<String, Object> json = text.startsWith("{") ? TiffJson.read(text) : Map.of();
        List<Long> shape = TiffJson.list(json.get("shape"), Number.class).stream()
                .map(Number::longValue)
                .toList();
        if (shape.isEmpty() || shape.stream().anyMatch(length -> length < 1)) {
            return Optional.empty();
        }
        String letters = json.get("axes") instanceof String axes && axes.matches("[A-Za-z]{%d}".formatted(shape.size()))
                ? axes.toUpperCase(Locale.ROOT)
                : String.valueOf(UNNAMED).repeat(shape.size());
        boolean more = !Set.of("shape", "axes", "truncated").containsAll(json.keySet());
        return Optional.of(new ArrayDescription(shape, letters, Boolean.TRUE.equals(json.get("truncated")), more));
    }

    /** Returns the description of a dataset. tifffile looks for the very characters with which it starts. */
    static String text(Header header) {
        List<Long> lengths = new ArrayList<>();
        TiffAxis.of(header).forEach(axis -> lengths.add(axis.length()));
        String letters = TiffAxis.letters(TiffAxis.of(header)) + "YX";
        lengths.add((long) header.size().height());
        lengths.add((long) header.size().width());
        if (header.format().channels() > 1) {
            lengths.add((long) header.format().channels());
            letters += "S";
        }
        return "{\"shape\": %s, \"axes\": \"%s\"}".formatted(lengths, letters);
    }

    double elements() {
        return shape.stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
    }

    /** Returns the axes beyond a page's rows and columns, unless the array does not end as the page does. */
    Optional<Layout> layout(TiffPage page) {
        List<TiffAxis> axes = IntStream.range(0, shape.size())
                .mapToObj(i -> new TiffAxis(letters.charAt(i), shape.get(i)))
                .filter(axis -> axis.length() > 1)
                .collect(Collectors.toCollection(ArrayList::new));
        List<TiffAxis> inPage = new ArrayList<>(
                List.of(new TiffAxis('Y', page.orientation.height()), new TiffAxis('X', page.orientation.width())));
        inPage.add(page.planes > 1 ? 0 : 2, new TiffAxis('S', page.colours.samples()));
        char samples = 'S';
        for (TiffAxis expected : inPage.reversed()) {
            if (expected.length() > 1) {
                if (axes.isEmpty() || axes.getLast().length() != expected.length()) {
                    return Optional.empty();
                }
                char letter = axes.removeLast().letter();
                samples = expected.letter() == 'S' ? letter : samples;
            }
        }
        boolean isColour = page.planes == 1 && (samples == UNNAMED || page.colours.photometric() >= TiffColours.RGB);
        return TiffAxis.letters(axes).matches(".*[XY].*")
                ? Optional.empty()
                : Optional.of(new Layout(axes, isColour ? 'S' : samples));
    }

    /** Tells whether an axis has one of Texel's letters. To tifffile, I is any sequence of images. */
    static boolean isNamed(TiffAxis axis, boolean arePages) {
        return (arePages ? "ZCTPI" : "ZCTP").indexOf(axis.letter()) >= 0;
    }

    /**
     * Returns axes that each have a letter of their own, or none if they are too many. Of several unnamed ones, a short
     * one is taken for channels, so that no operation blends along it.
     */
    static List<TiffAxis> named(List<TiffAxis> axes, boolean arePages) {
        String taken = TiffAxis.letters(
                axes.stream().filter(axis -> isNamed(axis, arePages)).toList());
        List<TiffAxis> named = new ArrayList<>();
        for (TiffAxis axis : axes.reversed()) {
            String given = TiffAxis.letters(named);
            String choices = switch (axis.letter()) {
                case UNNAMED, 'I' -> axes.size() > 1 && axis.length() <= FEW ? "CZTPI" : "ZTCPI";
                case 'E', 'S' -> "CPTI";
                default -> "PTCI";
            };
            String free = isNamed(axis, arePages) && given.indexOf(axis.letter()) < 0
                    ? String.valueOf(axis.letter())
                    : choices.replaceAll("[ " + taken + given + "]", "");
            if (free.isEmpty()) {
                return List.of();
            }
            named.addFirst(new TiffAxis(free.charAt(0), axis.length()));
        }
        return named;
    }
}
