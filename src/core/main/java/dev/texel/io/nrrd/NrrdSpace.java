package dev.texel.io.nrrd;

import dev.texel.data.Geometry.World;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.LineTokenizer;
import java.util.List;
import java.util.Locale;

/**
 * What a file's directions are measured along.
 *
 * @param name without any time, and empty if the file gives only a dimension
 * @param dimension the length of a vector, or 0 if there are none. A fourth number is a time
 */
record NrrdSpace(String name, int dimension) {
    static final NrrdSpace NONE = new NrrdSpace("", 0);
    static final String RAS = "right-anterior-superior";
    static final String LPS = "left-posterior-superior";
    /** ITK's space is always LPS, but it says so only of three axes, and it never gives units. */
    static final String IMPLIED_LPS = "implied";

    private static final String LAS = "left-anterior-superior";
    private static final List<String> NAMES =
            List.of(RAS, LPS, LAS, "scanner-xyz", "3D-right-handed", "3D-left-handed", "right-up", "right-down");

    static NrrdSpace in(NrrdFields fields) throws FileRefusedException {
        if (!fields.has("space")) {
            if (fields.has("spacedirections") && !fields.has("spacedimension")) {
                throw fields.bad("spacedirections", "needs the field 'space' or 'space dimension'");
            }
            int dimension = (int) fields.whole(
                    "spacedimension", fields.value("spacedimension").orElse("0"), 0, 8);
            boolean ofItk = (dimension == 2 || dimension == 4) && !fields.has("spaceunits");
            return new NrrdSpace(ofItk ? IMPLIED_LPS : "", dimension);
        }
        String given = fields.keyword("space").replaceAll("[ _-]", "");
        for (String name : NAMES) {
            String word = name.toLowerCase(Locale.ROOT);
            String spellings = "(" + word.replace("-", "") + "|" + word.replaceAll("(\\w)\\w*-?", "$1") + ")";
            if (given.matches(spellings + "(t|time)?")) {
                int lengths = name.equals("right-up") || name.equals("right-down") ? 2 : 3;
                return new NrrdSpace(name, given.matches(spellings) ? lengths : lengths + 1);
            }
        }
        throw fields.bad(
                "space",
                "is %s, but must be one of %s"
                        .formatted(LineTokenizer.quote(fields.keyword("space")), String.join(", ", NAMES)));
    }

    boolean isNamed() {
        return NAMES.contains(name);
    }

    /** Returns the number of a vector's entries that are lengths. */
    int lengths() {
        return Math.min(dimension, 3);
    }

    World world() {
        return switch (name) {
            case RAS, LAS -> World.RAS;
            case LPS, IMPLIED_LPS -> World.LPS;
            default -> World.STAGE;
        };
    }

    /** Tells whether the first axis runs against that of the {@link #world}. */
    boolean isMirrored() {
        return name.equals(LAS);
    }

    /** Takes a 3 × 4 matrix from this space to its world, or back. */
    double[] converted(double[] matrix) {
        double[] converted = matrix.clone();
        for (int i = 0; i < 4 && isMirrored(); i++) {
            converted[i] = 0 - matrix[i];
        }
        return converted;
    }
}
