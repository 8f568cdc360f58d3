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
            int index = Math.max(Math.min((int) place, last - 1), 0);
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
                alongCurve(red.cell(colour.x(), precision)).x(),
                alongCurve(green.cell(colour.y(), precision)).y(),
                alongCurve(blue.cell(colour.z(), precision)).z(),
                0);
    }

    Double4 trilinear(Double4 colour) {
        Position r = red.cell(colour.x(), precision);
        Position g = green.cell(colour.y(), precision);
        Position b = blue.cell(colour.z(), precision);
        Double4 sum = Precision.emptySum();
        for (int k = 0; k < 2; k++) {
            for (int j = 0; j < 2; j++) {
                sum = alongX(sum, precision.times(weight(b, k), weight(g, j)), r, g.index + j, b.index + k);
            }
        }
        return sum;
    }

    /** Walks from the cell's darkest corner to its lightest, along the axis with the largest fraction first. */
    Double4 tetrahedral(Double4 colour) {
        Position r = red.cell(colour.x(), precision);
        Position g = green.cell(colour.y(), precision);
        Position b = blue.cell(colour.z(), precision);
        boolean greenLeads = precision.isLess(r.fraction, g.fraction);
        double upper = precision.choose(greenLeads, g.fraction, r.fraction);
        double lower = precision.choose(greenLeads, r.fraction, g.fraction);
        boolean blueFirst = precision.isLess(upper, b.fraction);
        boolean blueBeforeLast = !precision.isLess(b.fraction, lower);
        // The tests are so written that a NaN is always one of these three, and reaches the result.
        double first = precision.choose(blueFirst, b.fraction, upper);
        double middle = precision.choose(blueFirst, upper, precision.choose(blueBeforeLast, b.fraction, lower));
        double last = precision.choose(blueBeforeLast, lower, b.fraction);
        Double4 sum = add(Precision.emptySum(), precision.minus(1, first), r.index, g.index, b.index);
        sum = add(
                sum,
                precision.minus(first, middle),
                r.index + step(!blueFirst && !greenLeads),
                g.index + step(!blueFirst && greenLeads),
                b.index + step(blueFirst));
        sum = add(
                sum,
                precision.minus(middle, last),
                r.index + step(!blueBeforeLast || !greenLeads),
                g.index + step(!blueBeforeLast || greenLeads),
                b.index + step(blueBeforeLast));
        return add(sum, last, r.index + 1, g.index + 1, b.index + 1);
    }

    /** The mask lets the host bound an index, which spares the loads their checks. */
    private static int step(boolean taken) {
        return (taken ? 1 : 0) & 1;
    }

    private Double4 alongCurve(Position x) {
        return alongX(Precision.emptySum(), 1, x, 0, 0);
    }

    private Double4 alongX(Double4 sum, double share, Position x, int y, int z) {
        Double4 first = add(sum, precision.times(share, weight(x, 0)), x.index, y, z);
        return add(first, precision.times(share, weight(x, 1)), x.index + 1, y, z);
    }

    private double weight(Position position, int side) {
        return side == 0 ? precision.minus(1, position.fraction) : position.fraction;
    }

    private Double4 add(Double4 sum, double weight, int x, int y, int z) {
        return precision.add(sum, weight, entries.getDouble4(x, y, z));
    }
}
