import org.jspecify.annotations.NullMarked;

/** Reads and writes OME-Zarr and plain Zarr arrays. */
@NullMarked
module dev.texel.zarr {
    requires transitive dev.texel;
}
