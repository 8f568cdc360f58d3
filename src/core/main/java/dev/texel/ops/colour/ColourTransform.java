package dev.texel.ops.colour;

import dev.texel.data.ColourTable;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.kernel.Kernel;
import dev.texel.ops.Chunk;
import dev.texel.ops.Interpolation;
import dev.texel.ops.filter.Precision;

/** A function from colour to colour: a colour table, or one stage of it. */
@FunctionalInterface
public interface ColourTransform extends Kernel {
    Double4 apply(Double4 colour);

    /** Returns the transform of a whole table. It takes and gives the stored numbers of a source, and keeps alpha. */
    static ColourTransform of(ColourTable table, Interpolation interpolation, Header source, Chunk chunk) {
        Component component = source.format().component();
        Precision precision = Precision.of(component);
        ColourTransform transform = colour -> colour;
        double white = source.white().orElse(component.scale());
        Precision.Held scale = precision.hold(Double4.all(white));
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
        return colour -> {
            Double4 graded = stages.apply(colour);
            return new Double4(
                    precision.times(graded.x(), scale.get().x()),
                    precision.times(graded.y(), scale.get().x()),
                    precision.times(graded.z(), scale.get().x()),
                    colour.w());
        };
    }

    private ColourTransform then(ColourTransform next) {
        ColourTransform first = this;
        return colour -> next.apply(first.apply(colour));
    }
}
