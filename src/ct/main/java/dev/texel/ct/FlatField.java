package dev.texel.ct;

import dev.texel.ct.prepare.Fields;
import dev.texel.ct.prepare.Transmission;
import dev.texel.data.Source;
import dev.texel.ops.Operation;
import java.util.Optional;

/**
 * Takes a detector's counts to line integrals: −ln((counts − dark) / (flat − dark)).
 *
 * {@snippet :
 * try (ImageFile counts = Images.open(Path.of("scan.tif"))) {
 *     Operation lineIntegrals =
 *             FlatField.lineIntegrals(counts, Images.read(Path.of("flats.tif")), Images.read(Path.of("dark.tif")));
 * }
 * }
 *
 * <p>A field is a picture of the detector's size, or a stack of them, which is averaged. For a sinogram, the rows of one
 * picture are such a stack. The fields and up to 32 of the views are read at once, to find the bad pixels. Fields
 * of which most pixels are bad, as swapped ones are, give an {@link IllegalArgumentException}.
 *
 * <p>Every result is finite. A pixel at or under the dark field is taken to have half a count, or among floats 2⁻¹⁶ of
 * the open beam. These pixels get the median of their nearest good neighbours:
 *
 * <ul>
 *   <li>one whose response to the flat field is not above 0, or is unlike that of most pixels around it;
 *   <li>one that stays far darker or brighter than those beside it, as the object turns;
 *   <li>one that is not finite, or is 0 where the dark field has 32 or more;
 *   <li>one or two that are brighter than the open beam by a fifth, and by half than all around them, in their own view
 *       and in the next on each side.
 * </ul>
 */
public final class FlatField {
    private FlatField() {}

    /** Returns the line integrals, as floats, for a detector that counts 0 with no beam. */
    public static Operation lineIntegrals(Source counts, Source flat) {
        return Transmission.logarithm(counts, Fields.of(counts, flat, Optional.empty()));
    }

    /**
     * Returns the line integrals, as floats.
     *
     * @param flat taken with the beam, and no object
     * @param dark taken with no beam
     */
    public static Operation lineIntegrals(Source counts, Source flat, Source dark) {
        return Transmission.logarithm(counts, Fields.of(counts, flat, Optional.of(dark)));
    }
}
