package dev.texel.io.pnm;

import dev.texel.data.Metadata;
import java.util.List;

/** The comments of a PNM's header. Each line starts with its {@code #}, and has a character for each byte. */
record PnmComments(List<String> lines) implements Metadata {
    @Override
    public String name() {
        return "the comments";
    }
}
