package dev.texel.io.png;

import dev.texel.data.Metadata;
import dev.texel.io.spi.ColourHint;
import java.util.List;

/** Chunks that travel with a picture to the next PNG. */
sealed interface PngNote extends Metadata {
    List<PngChunk> chunks();

    record Text(List<PngChunk> chunks) implements PngNote {
        @Override
        public String name() {
            return "the PNG's text";
        }
    }

    /** A colour space without which the picture would look different. */
    record SpecialColours(List<PngChunk> chunks) implements PngNote, ColourHint {
        @Override
        public String name() {
            return "the colour space (%s)"
                    .formatted(String.join(
                            ", ", chunks.stream().map(PngChunk::type).toList()));
        }
    }

    /** Says only what other kinds of file assume, which is sRGB, or what the profile says too. */
    record PlainColours(List<PngChunk> chunks) implements PngNote, ColourHint {
        /** Every viewer assumes sRGB, so leaving this out loses nothing. */
        @Override
        public Role role() {
            return Role.HINT;
        }

        @Override
        public String name() {
            return "the colour space";
        }
    }
}
