package dev.texel.ops.colour;

import dev.texel.data.ColourTable;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Interpolation;
import dev.texel.ops.chunk.Chunk;
import dev.texel.ops.filter.Precision;

/** A function from colour to colour: a colour table, or one stage of it. */
@FunctionalInterface
public interface ColourTransform extends Kernel {
    Double4 apply(Double4 colour);

    /** Returns the transform of a whole table. It takes and gives the stored numbers of a type, and keeps alpha. */
    static ColourTransform of(ColourTable table, Interpolation interpolation, Component component, Chunk chunk) {
        Precision precision = Precision.of(component);
        ColourTransform transform = colour -> colour;
        double white = component.scale();
        if (table.curves().isPresent()) {
            LutStage curves = LutStage.of(table.curves().get(), white, precision, chunk);
            transform = curves::alongCurves;
            white = 1;
        }
        if (table.cube().isPresent()) {
            LutStage cube = LutStage.of(table.cube().get(), white, precision, chunk);
            transform = transform.then(interpolation == Interpolation.TRILINEAR ? cube::trilinear : cube::tetrahedral);
        }
        ColourTransform stages = transform;
        float scale = (float) component.scale();
        return colour -> {
            Double4 graded = stages.apply(colour);
            return new Double4(
                    precision.times(graded.x(), scale),
                    precision.times(graded.y(), scale),
                    precision.times(graded.z(), scale),
                    colour.w());
        };
    }

    private ColourTransform then(ColourTransform next) {
        ColourTransform first = this;
        return colour -> next.apply(first.apply(colour));
    }
}
