package dev.texel.ops.colour;

import dev.texel.data.ColourTable;
import dev.texel.data.Double4;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.ops.Chunk;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.filter.Precision;

/**
 * One stage of a colour table. Its entries are read with plain loads, since the 8-bit weights of the texture unit would
 * show as bands in a 16-bit picture.
 */
record LutStage(Image entries, Scale red, Scale green, Scale blue, Precision precision) {
    /**
     * Takes a channel's value to its place among the entries.
     *
     * @param line the least value, and then the entries to a unit
     */
    record Scale(Precision.Held line, int last) {
        Position cell(double value, Precision precision) {
            double unlimited = precision.times(
                    precision.minus(value, line.get().x()), line.get().y());
            double above = precision.choose(precision.isLess(unlimited, 0), 0, unlimited);
            double place = precision.choose(precision.isLess(last, above), last, above);
            int index = Math.min(Math.max((int) place, 0), last - 1);
            return new Position(index, precision.minus(place, index));
        }
    }

    /** An entry, and the fraction of the way from it to the next at which a value lies. A NaN gives a NaN. */
    record Position(int index, double fraction) {}

    /** Returns the stage for colours in which the table's 1 is {@code white}. */
    static LutStage of(ColourTable.Stage stage, double white, Precision precision, Chunk chunk) {
        Image entries =
                chunk.image(stage.entries(), 0, Region.of(stage.entries().size()));
        boolean isCube = Dimensionality.of(entries.size()) == Dimensionality.VOLUME;
        return new LutStage(
                entries,
                scale(stage, 0, entries.width(), white, precision),
                scale(stage, 1, isCube ? entries.height() : entries.width(), white, precision),
                scale(stage, 2, isCube ? entries.depth() : entries.width(), white, precision),
                precision);
    }

    private static Scale scale(ColourTable.Stage stage, int channel, int length, double white, Precision precision) {
        double min = white * stage.min().get(channel);
        double entriesPerUnit = (length - 1) / (white * stage.max().get(channel) - min);
        return new Scale(precision.hold(new Double4(min, entriesPerUnit, 0, 0)), length - 1);
    }

    Double4 alongCurves(Double4 colour) {
        return new Double4(
                alongX(red.cell(colour.x(), precision), 0, 0).x(),
                alongX(green.cell(colour.y(), precision), 0, 0).y(),
                alongX(blue.cell(colour.z(), precision), 0, 0).z(),
                0);
    }

    Double4 trilinear(Double4 colour) {
        Position r = red.cell(colour.x(), precision);
        Position g = green.cell(colour.y(), precision);
        Position b = blue.cell(colour.z(), precision);
        return blend(alongXAndY(r, g, b.index), alongXAndY(r, g, b.index + 1), b.fraction);
    }

    /** Walks from the cell's darkest corner to its lightest, along the axis with the largest fraction first. */
    Double4 tetrahedral(Double4 colour) {
        Position r = red.cell(colour.x(), precision);
        Position g = green.cell(colour.y(), precision);
        Position b = blue.cell(colour.z(), precision);
        int greenLeadsRed = leads(g, r);
        int blueLeadsRed = leads(b, r);
        int blueLeadsGreen = leads(b, g);
        int turnOfRed = greenLeadsRed + blueLeadsRed;
        int turnOfGreen = 1 - greenLeadsRed + blueLeadsGreen;
        int turnOfBlue = 2 - blueLeadsRed - blueLeadsGreen;
        Double4 sum = Precision.emptySum();
        // This is 1, or NaN if any fraction is NaN. The order above may skip a NaN, which must reach the result.
        double previous = precision.fma(0, precision.fma(r.fraction, g.fraction, b.fraction), 1);
        for (int step = 0; step < 4; step++) {
            double next = step == 3 ? 0 : fraction(turnOfRed == step, r, fraction(turnOfGreen == step, g, b.fraction));
            Double4 corner = entries.getDouble4(
                    r.index + taken(turnOfRed, step),
                    g.index + taken(turnOfGreen, step),
                    b.index + taken(turnOfBlue, step));
            sum = precision.add(sum, precision.minus(previous, next), corner);
            previous = next;
        }
        return sum;
    }

    /** Returns 1 after an axis's turn. The host can bound this, and so spares the loads their checks. */
    private static int taken(int turn, int step) {
        return step == 0 ? 0 : step == 3 ? 1 : Math.max(Math.min(step - turn, 1), 0);
    }

    private int leads(Position first, Position second) {
        return precision.isLess(second.fraction, first.fraction) ? 1 : 0;
    }

    private double fraction(boolean chosen, Position cell, double otherwise) {
        return precision.choose(chosen, cell.fraction, otherwise);
    }

    private Double4 alongXAndY(Position x, Position y, int z) {
        return blend(alongX(x, y.index, z), alongX(x, y.index + 1, z), y.fraction);
    }

    private Double4 alongX(Position x, int y, int z) {
        return blend(entries.getDouble4(x.index, y, z), entries.getDouble4(x.index + 1, y, z), x.fraction);
    }

    private Double4 blend(Double4 from, Double4 to, double fraction) {
        return precision.add(precision.add(Precision.emptySum(), precision.minus(1, fraction), from), fraction, to);
    }
}
