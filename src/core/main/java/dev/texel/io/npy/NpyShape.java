package dev.texel.io.npy;

import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.io.spi.ArrayLayout;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.WritingHint;
import java.util.List;
import java.util.Optional;

/**
 * The axes that the user named in an array, so that a result can have them in the same order.
 *
 * @param letters those of the array's shape
 * @param asRead those of the header that it was given
 */
record NpyShape(String letters, String asRead) implements WritingHint {
    /** Returns the axes of a shape whose letters no one gave. */
    static String guess(NpyHeader array, InputFile input) throws FileRefusedException {
        List<Integer> shape = array.shape();
        boolean channels = shape.size() >= 3 && shape.getLast() <= ArrayLayout.MAX_SAMPLES;
        int space = shape.size() - (channels ? 1 : 0);
        if (space < 1 || shape.size() > "PITCZYXS".length()) {
            throw array.wrongShape(input, "an image has 1 to 8 axes");
        }
        if (space > 3) {
            String example = ("PITCZYX" + (channels || space > 7 ? "S" : ""));
            throw array.wrongShape(
                    input,
                    "the file does not say what its axes are: name them with --axes or FileOptions.withAxes, as in "
                            + example.substring(example.length() - shape.size()));
        }
        return "ZYX".substring(3 - space) + (channels ? "S" : "");
    }

    /** Returns the axes of the array that a dataset is written as. */
    static String toWrite(Header header) {
        return inherited(header).orElseGet(() -> header.frames() > 1 ? header.axes() : ofFrame(header));
    }

    /** Returns the input's order, unless the dataset has gained an axis or was given another order. */
    static Optional<String> inherited(Header header) {
        String axes = header.axes();
        return header.metadata(NpyShape.class)
                .filter(input -> input.asRead.replaceAll("[^" + axes + "]", "").equals(axes))
                .filter(input -> input.letters.contains("Y") || header.size().height() == 1)
                .map(input -> input.letters.replaceAll("[^S" + axes + "]", ""));
    }

    /** Adds an axis of length 1 wherever the shape would otherwise be guessed to be something else. */
    private static String ofFrame(Header header) {
        Size size = header.size();
        boolean volume = size.dimensions() == 3;
        if (header.format().channels() > 1 || (volume && size.width() <= ArrayLayout.MAX_SAMPLES)) {
            return volume ? "ZYXS" : "YXS";
        }
        return "ZYX".substring(3 - size.dimensions());
    }

    @Override
    public String name() {
        return "the order of the array's axes";
    }
}
