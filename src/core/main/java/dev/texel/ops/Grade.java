package dev.texel.ops;

import dev.texel.data.ColourTable;
import dev.texel.data.Component;
import dev.texel.data.Double4;
import dev.texel.kernel.Kernel;

/** A colour table, or one stage of it. */
@FunctionalInterface
interface Grade extends Kernel {
    Double4 apply(Double4 colour);

    /** Returns all of a table, from stored numbers of a type to the same. */
    static Grade of(ColourTable table, Interpolation interpolation, Component component, Tile tile) {
        Precision precision = Precision.of(component);
        Grade grade = colour -> colour;
        double white = component.scale();
        if (table.curves().isPresent()) {
            Lattice curves = Lattice.of(table.curves().get(), white, precision, tile);
            grade = curves::alongCurves;
            white = 1;
        }
        if (table.cube().isPresent()) {
            Lattice cube = Lattice.of(table.cube().get(), white, precision, tile);
            grade = grade.then(interpolation == Interpolation.TRILINEAR ? cube::trilinear : cube::tetrahedral);
        }
        Grade stages = grade;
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

    private Grade then(Grade next) {
        Grade first = this;
        return colour -> next.apply(first.apply(colour));
    }
}
