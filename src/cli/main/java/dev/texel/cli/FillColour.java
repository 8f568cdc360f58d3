package dev.texel.cli;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.io.Picture;
import java.util.Arrays;
import java.util.List;

/** A colour as the user gave it, in stored numbers: one for all colour channels, or one each, and perhaps alpha. */
record FillColour(List<Double> numbers) {
    Double4 colourFor(Picture picture) {
        Format format = picture.image().format();
        int colours = picture.alpha() == Alpha.NONE ? format.channels() : format.channels() - 1;
        if (numbers.size() != 1 && numbers.size() != colours && numbers.size() != format.channels()) {
            throw new CommandFailedException(
                    "--fill has %d numbers, but the pixels are %s: give one number, or one for each channel"
                            .formatted(numbers.size(), format));
        }
        numbers.forEach(number -> requireStorable(number, new ComponentRange(format.component())));
        double[] channels = new double[4];
        for (int i = 0; i < format.channels(); i++) {
            double byDefault =
                    i < colours ? numbers.getFirst() : format.component().opaque();
            channels[i] = i < numbers.size() ? numbers.get(i) : byDefault;
        }
        return new Double4(channels[0], channels[1], channels[2], channels[3]);
    }

    /** A fraction for an integer type was most likely meant on a scale of 0 to 1. */
    private static void requireStorable(double number, ComponentRange range) {
        if (!range.holds(number) || (!range.type().isFloat() && number != Math.rint(number))) {
            throw new CommandFailedException(
                    "--fill takes stored numbers, and %s cannot store %s".formatted(range, OptionValues.brief(number)));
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
