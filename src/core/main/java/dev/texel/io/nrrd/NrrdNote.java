package dev.texel.io.nrrd;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.spi.WritingHint;
import java.util.List;
import java.util.Optional;

/**
 * How an input was laid out.
 *
 * @param letters one for each of the axes, fastest first
 * @param asRead what Texel made of it, so that a writer can tell what has changed since
 */
record NrrdNote(NrrdSpace space, String letters, List<NrrdAxis> axes, Header asRead) implements WritingHint {
    Optional<NrrdAxis> axis(char letter) {
        return letters.indexOf(letter) < 0 ? Optional.empty() : Optional.of(axes.get(letters.indexOf(letter)));
    }

    @Override
    public String name() {
        return "the NRRD layout";
    }

    /** What else the input said, as whole lines: comments, key/value pairs, and fields such as the content. */
    record Remarks(List<String> lines, Header asRead) implements Metadata {
        @Override
        public String name() {
            return "the NRRD keys and comments";
        }
    }
}
