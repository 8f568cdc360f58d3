package dev.texel.io.tiff;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An axis along which planes follow one another. Lists of these have the slowest first.
 *
 * @param letter Z, or that of a {@link Dimension}
 */
record TiffAxis(char letter, long length) {
    /** Returns the number of planes. It is a double, so that a file's false claims cannot overflow it. */
    static double planes(List<TiffAxis> axes) {
        return axes.stream().mapToDouble(TiffAxis::length).reduce(1, (a, b) -> a * b);
    }

    static String letters(List<TiffAxis> axes) {
        return axes.stream().map(axis -> String.valueOf(axis.letter)).collect(Collectors.joining());
    }

    /** Returns the axes of a dataset, but for those of a plane. */
    static List<TiffAxis> of(Header header) {
        return header.axes()
                .replaceAll("[YXS]", "")
                .chars()
                .mapToObj(letter -> new TiffAxis(
                        (char) letter,
                        dimension((char) letter)
                                .map(header::length)
                                .orElse(header.size().depth())))
                .toList();
    }

    /** Returns the header of planes along some axes. Those that are 1 long are left out. */
    static Header header(Format format, Size plane, List<TiffAxis> axes, InputFile input) throws FileRefusedException {
        input.axis("number of planes", (long) planes(axes));
        Header header = Header.of(format, plane);
        for (TiffAxis axis : axes) {
            int length = input.axis("length of the axis " + axis.letter, axis.length);
            Optional<Dimension> dimension = dimension(axis.letter);
            if (length > 1) {
                header = dimension.isPresent()
                        ? header.withLength(dimension.get(), length)
                        : header.withSize(Size.of(plane.width(), plane.height(), length));
            }
        }
        if (header.bytes() >= Long.MAX_VALUE) {
            throw input.bad("the header claims %s, which no file can hold".formatted(header));
        }
        return header.withOrder(letters(axes));
    }

    static Optional<Dimension> dimension(char letter) {
        return Arrays.stream(Dimension.values())
                .filter(dimension -> dimension.letter() == letter)
                .findFirst();
    }
}
