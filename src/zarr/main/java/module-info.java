import org.jspecify.annotations.NullMarked;

/** Reads and writes OME-Zarr and plain Zarr arrays. */
@NullMarked
// The library of compressions does not name its module.
@SuppressWarnings("requires-automatic")
module dev.texel.zarr {
    requires transitive dev.texel;
    requires aircompressor.v3;
    requires java.xml;
    requires tools.jackson.core;
    requires tools.jackson.jr.ob;

    exports dev.texel.zarr;

    // The pyramid's kernel captures an object.
    opens dev.texel.zarr.write to
            dev.texel;

    provides dev.texel.io.StoreFormat with
            dev.texel.zarr.service.ZarrFormat;
}
