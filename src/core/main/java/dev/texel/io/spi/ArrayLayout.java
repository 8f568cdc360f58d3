package dev.texel.io.spi;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The axes of an array whose elements lie end to end.
 *
 * @param letters as in {@link Header#axes()}, but in any order; the slowest is first
 * @param lengths one for each letter
 */
public record ArrayLayout(String letters, List<Integer> lengths) {
    public static final int MAX_SAMPLES = 4;

    private static final String PLANES = "[^YXS]*Y?X?S?";

    public ArrayLayout {
        lengths = List.copyOf(lengths);
    }

    /** Returns a dataset's lengths along some letters. An axis that it lacks is 1 long. */
    public static ArrayLayout of(String letters, Header header) {
        return new ArrayLayout(
                letters,
                letters.chars()
                        .mapToObj(letter -> switch (letter) {
                            case 'X' -> header.size().width();
                            case 'Y' -> header.size().height();
                            case 'Z' -> header.size().depth();
                            case 'S' -> header.format().channels();
                            default -> header.length(dimension((char) letter));
                        })
                        .toList());
    }

    public static Dimension dimension(char letter) {
        for (Dimension dimension : Dimension.values()) {
            if (dimension.letter() == letter) {
                return dimension;
            }
        }
        throw new IllegalArgumentException("no dimension has the letter " + letter);
    }

    public boolean has(char letter) {
        return letters.indexOf(letter) >= 0;
    }

    public int length(char letter) {
        return has(letter) ? lengths.get(letters.indexOf(letter)) : 1;
    }

    /** Returns the number of elements. It is a double, so that a file's false claims cannot overflow it. */
    public double count() {
        return lengths.stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
    }

    /** Returns the number of elements from one point of an axis to the next, or 0 if there is no such axis. */
    public long stride(char letter) {
        return has(letter)
                ? lengths.stream()
                        .skip(letters.indexOf(letter) + 1L)
                        .mapToLong(length -> length)
                        .reduce(1, (a, b) -> a * b)
                : 0;
    }

    public ArrayLayout reversed() {
        return new ArrayLayout(new StringBuilder(letters).reverse().toString(), lengths.reversed());
    }

    /** Returns the axes that are longer than 1, which alone decide where an element lies. */
    public ArrayLayout squeezed() {
        List<Integer> longer = new ArrayList<>(lengths);
        longer.removeIf(length -> length == 1);
        StringBuilder kept = new StringBuilder();
        letters.chars().filter(letter -> length((char) letter) > 1).forEach(kept::appendCodePoint);
        return new ArrayLayout(kept.toString(), longer);
    }

    /** Tells whether this is a run of planes, each of which has its pixels row by row. */
    public boolean isPlanar() {
        return squeezed().letters.matches(PLANES);
    }

    /** Returns the header of such an array, or throws if no dataset can have these axes. */
    public Header header(Component type, InputFile input) throws FileRefusedException {
        if (length('S') > MAX_SAMPLES) {
            throw input.bad("the axis S is %,d long, but a pixel has at most 4 channels: name it C instead"
                    .formatted(length('S')));
        }
        if (count() / length('X') / length('Y') / length('S') > Integer.MAX_VALUE) {
            throw input.bad("%s is more than %,d planes".formatted(this, Integer.MAX_VALUE));
        }
        Size size = new Size(has('Z') ? 3 : has('Y') ? 2 : 1, length('X'), length('Y'), length('Z'));
        Header header = Header.of(new Format(type, length('S')), size);
        for (Dimension dimension : Dimension.values()) {
            header = has(dimension.letter()) ? header.withLength(dimension, length(dimension.letter())) : header;
        }
        return letters.matches(PLANES) ? header.withOrder(letters) : header;
    }

    /** Returns the axes as in {@code Z=10, Y=480, X=640}. */
    @Override
    public String toString() {
        return IntStream.range(0, lengths.size())
                .mapToObj(i -> letters.charAt(i) + "=" + lengths.get(i))
                .collect(Collectors.joining(", "));
    }
}
