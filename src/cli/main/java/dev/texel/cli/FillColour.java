package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Calibration;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import java.util.Arrays;
import java.util.List;

/** A colour as the user gave it, in stored numbers: one for all colour channels, or one each, and perhaps alpha. */
record FillColour(List<Double> numbers) {
    /** Returns the colour for the pixels of a header. If those are calibrated, it is a value. */
    Double4 colourFor(Header header) {
        Format format = header.format();
        int colours = header.alpha() == Alpha.NONE ? format.channels() : format.channels() - 1;
        if (numbers.size() != 1 && numbers.size() != colours && numbers.size() != format.channels()) {
            throw new CommandFailedException(
                    "--fill has %d numbers, but the pixels are %s: give one number, or one for each channel"
                            .formatted(numbers.size(), format));
        }
        numbers.forEach(number -> requireStorable(number, header));
        if (header.isIndexed()) {
            requireIndex(header.palettes().getFirst());
        }
        double[] channels = new double[4];
        for (int i = 0; i < format.channels(); i++) {
            double byDefault =
                    i < colours ? numbers.getFirst() : format.component().opaque();
            channels[i] = i < numbers.size() ? numbers.get(i) : byDefault;
        }
        return new Double4(channels[0], channels[1], channels[2], channels[3]);
    }

    /** Tells whether this has red, green and blue. */
    boolean isColour() {
        return numbers.size() >= 3;
    }

    private static void requireStorable(double number, Header header) {
        ComponentRange range = new ComponentRange(header.format().component());
        boolean calibrated = !header.calibration().equals(Calibration.NONE); // the warp gives floats if it must
        if (!calibrated && (!range.holds(number) || (!range.type().isFloat() && number != Math.rint(number)))) {
            // A fraction for an integer type was most likely meant on a scale of 0 to 1.
            throw new CommandFailedException(
                    "--fill takes stored numbers, and %s cannot store %s".formatted(range, OptionValues.brief(number)));
        }
    }

    private void requireIndex(Palette palette) {
        if (numbers.getFirst() >= palette.colours().size()) {
            throw new CommandFailedException(
                    "--fill is an index here, and %s has no %s: give red, green and blue, or --palette colours"
                            .formatted(palette, OptionValues.brief(numbers.getFirst())));
        }
    }

    static final class Converter extends OptionValues.Converter<FillColour> {
        @Override
        FillColour parse(String text) {
            double[] numbers = OptionValues.numbers(text);
            if (numbers.length > 4) {
                throw OptionValues.refusal(text, "a colour of 1 to 4 numbers");
            }
            return new FillColour(Arrays.stream(numbers).boxed().toList());
        }
    }
}
