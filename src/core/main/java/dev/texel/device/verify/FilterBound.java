package dev.texel.device.verify;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.memory.Memory;
import dev.texel.texture.unit.View;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * How far another vendor's linear filter can be from the model.
 *
 * <p>A filter's result moves by at most the spread of the texels times the weight that moves. The model rounds each
 * axis's fraction to 1/256 and then its weights, which moves at most 1/256 an axis, and so may the other filter; each
 * also rounds a normalized coordinate, to 2⁻²¹ of the axis or finer. Both round their result to the texel's precision.
 */
public final class FilterBound {
    private FilterBound() {}

    /**
     * Returns the bound in the stored units of an output that holds what was sampled; none if there is no such texture.
     *
     * @param textures those that the device filters otherwise than the model does
     */
    public static OptionalDouble of(List<View> textures, Format output) {
        if (textures.isEmpty()) {
            return OptionalDouble.empty();
        }
        double sampled = textures.stream().mapToDouble(FilterBound::of).sum();
        return OptionalDouble.of(
                sampled * output.component().scale() + (output.component().isFloat() ? 0 : 1));
    }

    private static double of(View texture) {
        Memory memory = texture.level(0);
        DoubleSummaryStatistics range = range(texture, memory);
        long longest = Math.max(memory.width(), Math.max(memory.height(), memory.depth()));
        double perAxis = 2.0 / 256 + (texture.state().normalizedCoordinates() ? longest * 0x1p-20 : 0);
        double precision = texture.component() == Component.FLOAT32
                ? 0x1p-22
                : texture.component().isFloat() ? 0x1p-9 : 0x1p-14;
        double largest = Math.max(
                Math.max(range.getMax(), -range.getMin()), texture.component().isFloat() ? 0 : 1);
        return texture.shape().coordinates() * perAxis * (range.getMax() - range.getMin()) + precision * largest;
    }

    private static DoubleSummaryStatistics range(View texture, Memory memory) {
        RawNumbers texels = new RawNumbers(memory.format(), memory.residency().forReading());
        DoubleSummaryStatistics range = new DoubleSummaryStatistics();
        IntStream.range(0, 4)
                .forEach(channel -> range.accept(texture.state().border().get(channel)));
        for (long element = 0; element < memory.whole().elements(); element++) {
            for (int channel = 0; channel < memory.format().channels(); channel++) {
                double value = texels.get(element, channel).doubleValue()
                        / texture.component().scale();
                if (Double.isFinite(value)) {
                    range.accept(value);
                }
            }
        }
        return range;
    }
}
