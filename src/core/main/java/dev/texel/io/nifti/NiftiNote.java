package dev.texel.io.nifti;

import static dev.texel.io.nifti.NiftiField.*;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.spi.WritingHint;
import java.util.List;

/**
 * How an input said what Texel's header says: its version, codes and units.
 *
 * @param asRead what Texel made of it, so that a writer can tell what has changed since
 */
record NiftiNote(NiftiHeader fields, Header asRead) implements WritingHint {
    @Override
    public String name() {
        return "the NIfTI codes";
    }

    /** What else the input said, which only NIfTI can hold. */
    record Remarks(NiftiNote note, List<NiftiExtension> extensions) implements Metadata {
        boolean isEmpty() {
            return extensions.isEmpty()
                    && !note.fields.says(DESCRIP, AUX_FILE, INTENT_CODE, INTENT_NAME, CAL_MIN, CAL_MAX)
                    && !note.fields.says(TOFFSET, DIM_INFO, SLICE_CODE, SLICE_DURATION)
                    && NiftiPlacement.chosenCode(note.fields) < NiftiPlacement.FIRST_TEMPLATE;
        }

        @Override
        public String name() {
            return "the NIfTI description and other fields";
        }
    }
}
