package dev.texel.zarr.ome;

import dev.texel.data.Metadata;

/** Says that the numbers name objects, so that a pyramid must not blend them. */
public record Labels() implements Metadata {
    @Override
    public String name() {
        return "that the numbers are labels";
    }

    @Override
    public Role role() {
        return Role.HINT;
    }
}
