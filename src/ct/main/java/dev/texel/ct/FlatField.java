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
 * Source counts = Image.of(Format.GREY16, 96, 64, 120);
 * Source flats = Image.of(Format.GREY16, 96, 64, 10);
 * Source dark = Image.of(Format.GREY16, 96, 64);
 * Operation lineIntegrals = FlatField.lineIntegrals(counts, flats, dark);
 * }
 *
 * <p>A field is a picture of the detector's size, or a stack of them, which is averaged. For a sinogram, the rows of one
 * picture are such a stack. Each batch of views reads the fields, so it pays to average a large stack beforehand.
 *
 * <p>Every result is finite. These pixels get the median of their nearest good neighbours:
 *
 * <ul>
 *   <li>one whose response to the flat field is not above 0, or is unlike that of most pixels around it;
 *   <li>one that is not finite, or not above the dark field;
 *   <li>one that is brighter than the open beam by a fifth, and than its neighbours by half;
 *   <li>one that has under a fiftieth of both the open beam and its neighbours.
 * </ul>
 */
public final class FlatField {
    private FlatField() {}

    /** Returns the line integrals, as floats, for a detector that counts 0 with no beam. */
    public static Operation lineIntegrals(Source counts, Source flat) {
        return Transmission.logarithm(counts, Fields.of(counts.header(), flat, Optional.empty()));
    }

    /**
     * Returns the line integrals, as floats.
     *
     * @param flat taken with the beam, and no object
     * @param dark taken with no beam
     */
    public static Operation lineIntegrals(Source counts, Source flat, Source dark) {
        return Transmission.logarithm(counts, Fields.of(counts.header(), flat, Optional.of(dark)));
    }
}
