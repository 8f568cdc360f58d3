package dev.texel.io.nrrd;

import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What a header says of one axis. A word that it does not give is empty, and a number NaN. */
record NrrdAxis(
        int size,
        String kind,
        String label,
        String unit,
        String centre,
        double spacing,
        double min,
        double thickness,
        List<Double> direction) {
    private static final int MAX_DIMENSION = 16;

    /** Returns the axes, fastest first. */
    static List<NrrdAxis> in(NrrdFields fields, NrrdSpace space) throws FileRefusedException {
        int count = (int) fields.whole("dimension", fields.keyword("dimension"), 1, MAX_DIMENSION);
        fields.keyword("sizes");
        List<NrrdAxis> axes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int size = (int) fields.whole("sizes", fields.words("sizes", count).get(i), 1, InputFile.MAX_LENGTH);
            String centre = known(fields.words("centers", count).get(i)).toLowerCase(Locale.ROOT);
            double spacing = number(fields, "spacings", count, i);
            double min = number(fields, "axismins", count, i);
            if (Double.isNaN(spacing)) {
                spacing = (number(fields, "axismaxs", count, i) - min) / (centre.equals("node") ? size - 1 : size);
            }
            String direction = fields.words("spacedirections", count).get(i);
            axes.add(new NrrdAxis(
                    size,
                    known(fields.words("kinds", count).get(i)),
                    fields.words("labels", count).get(i),
                    fields.words("units", count).get(i),
                    centre,
                    spacing,
                    min,
                    number(fields, "thicknesses", count, i),
                    Arrays.stream(fields.vector("spacedirections", direction, space.dimension()))
                            .boxed()
                            .toList()));
        }
        return axes;
    }

    private static double number(NrrdFields fields, String key, int count, int index) throws FileRefusedException {
        return fields.number(key, fields.words(key, count).get(index));
    }

    private static String known(String word) {
        return word.equals("???") || word.equalsIgnoreCase("none") ? "" : word;
    }

    /** Returns a letter for each axis, and a blank for one of length 1 that has no meaning. */
    static String letters(List<NrrdAxis> axes, NrrdFields fields) throws FileRefusedException {
        boolean placed = axes.stream().anyMatch(axis -> !axis.direction.isEmpty());
        NrrdAxis first = axes.getFirst();
        // Where the kinds are not given, a short first axis that is not measured as the others are holds channels.
        boolean channelsFirst = first.kind.isEmpty()
                && first.direction.isEmpty()
                && axes.size() > 2
                && (placed
                        || (!first.isMeasured() && (axes.get(1).isMeasured() || (axes.size() > 3 && first.size <= 4))));
        StringBuilder letters = new StringBuilder();
        for (NrrdAxis axis : axes) {
            String wishes = letters.isEmpty() && channelsFirst ? "C" : axis.wishes(placed);
            int letter = wishes.chars()
                    .filter(wish -> letters.indexOf(Character.toString(wish)) < 0)
                    .findFirst()
                    .orElse(' ');
            if (letter == ' ' && axis.size > 1) {
                throw fields.bad("sizes", "has more axes than a dataset can: 3 in space, and 4 others");
            }
            letters.append((char) letter);
        }
        // An array with no axis in space, such as a plain list, is still a row.
        return letters.indexOf("X") < 0 ? "X" + letters.substring(1) : letters.toString();
    }

    /** Returns the letters that would suit this axis, the best first. */
    private String wishes(boolean placed) {
        String what = kind.toLowerCase(Locale.ROOT);
        boolean inSpace = direction.stream().limit(3).anyMatch(number -> number != 0);
        if (what.equals("time") || (!direction.isEmpty() && !inSpace && direction.size() > 3)) {
            return "TPI";
        }
        if (!direction.isEmpty() || (!placed && what.matches("|domain|space"))) {
            return "XYZTCPI";
        }
        if (what.matches(size == 3 ? "(rgb|3)-color" : size == 4 ? "(rgba|4)-color" : "(?!)")) {
            return "SCTPI";
        }
        return switch (label.toLowerCase(Locale.ROOT)) {
            case "time" -> "TPI";
            case "position" -> "PI";
            case "page" -> "IP";
            case "sample" -> size <= 4 ? "SCTPI" : "CTPI";
            default -> what.matches("|domain|space") ? "TCPI" : what.matches("stub|scalar") && size == 1 ? "" : "CTPI";
        };
    }

    boolean isMeasured() {
        return Double.isFinite(spacing) && spacing != 0;
    }
}
