package dev.texel.zarr.ome;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.zarr.array.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where an array's elements lie: at a scale times their index, plus a translation, in each axis's unit. */
final class Placement {
    private final List<String> units;
    private final double[] scale;
    private final double[] translation;

    /** Applies one list of transformations after the other. */
    Placement(List<String> units, Json... transformations) {
        this.units = units;
        scale = new double[units.size()];
        translation = new double[units.size()];
        Arrays.fill(scale, 1);
        Stream.of(transformations).flatMap(list -> list.items().stream()).forEach(this::apply);
    }

    private void apply(Json step) {
        String type = step.get("type").string();
        if (type.equals("identity")) {
            return;
        } else if (!type.matches("scale|translation")) {
            throw step.get("type").mustBe("scale or translation");
        }
        List<Json> numbers = step.get(type).items();
        if (numbers.size() != scale.length) {
            throw step.get(type).mustBe("a list of %d numbers".formatted(scale.length));
        }
        for (int axis = 0; axis < scale.length; axis++) {
            double number = numbers.get(axis).number();
            scale[axis] *= type.equals("scale") ? number : 1;
            translation[axis] = type.equals("scale") ? translation[axis] * number : translation[axis] + number;
        }
    }

    /** Tells whether the first pixel is anywhere but at 0. */
    boolean isMoved(String letters) {
        return "XYZ".chars().map(letters::indexOf).anyMatch(axis -> axis >= 0 && translation[axis] != 0);
    }

    /** Returns what a header cannot say of time: when it starts, and a step that cannot be given in seconds. */
    List<Metadata> remarksOnTime(Header header, String letters) {
        int time = letters.indexOf('T');
        List<Metadata> remarks = new ArrayList<>();
        if (time >= 0) {
            Optional<Double> seconds = Units.seconds(units.get(time));
            if (seconds.isEmpty() && (scale[time] != 1 || !units.get(time).isEmpty())) {
                remarks.add(new Remarks.TimeScale(scale[time], units.get(time)));
            }
            if (translation[time] != 0) {
                remarks.add(new Remarks.Start(translation[time] * seconds.orElse(1.0), header.length(Dimension.TIME)));
            }
        }
        return remarks;
    }

    /**
     * Returns a header with the geometry and the time step, as far as they are known.
     *
     * @throws IllegalArgumentException if they are impossible
     */
    Header describe(Header header, String letters, Geometry.World world) {
        int time = letters.indexOf('T');
        Header timed = Optional.of(time)
                .filter(axis -> axis >= 0 && scale[axis] > 0)
                .flatMap(axis -> Units.seconds(units.get(axis)))
                .map(unit -> header.withTimeStep(unit * scale[time]))
                .orElse(header);
        String unit = Units.symbol(units.get(letters.indexOf('X')));
        double[] matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
        for (int row = 0; row < 3; row++) {
            int axis = letters.indexOf("XYZ".charAt(row));
            if (axis >= 0) {
                double factor = Geometry.ofSpacing(1, 1, 1, Units.symbol(units.get(axis)))
                        .inUnit(unit)
                        .spacing()[0];
                matrix[5 * row] = scale[axis] * factor;
                matrix[4 * row + 3] = translation[axis] * factor;
            }
        }
        Geometry geometry = Geometry.of(world, unit, matrix);
        int z = letters.indexOf('Z');
        // The format wants a scale for every axis, so writers give 1 where they know none.
        return geometry.equals(Geometry.ofSpacing(1, 1, 1, ""))
                ? timed
                : timed.withGeometry(
                        geometry.withGuessedZ(z >= 0 && units.get(z).isEmpty() && !unit.isEmpty()));
    }
}
