import org.jspecify.annotations.NullMarked;

/** Projects and reconstructs CT scans. */
@NullMarked
module dev.texel.ct {
    requires transitive dev.texel;
    requires jdk.management;

    exports dev.texel.ct;

    // Texel reads the fields of the objects that kernels capture.
    opens dev.texel.ct.fbp to
            dev.texel;
    opens dev.texel.ct.geometry to
            dev.texel;
    opens dev.texel.ct.iterative to
            dev.texel;
    opens dev.texel.ct.prepare to
            dev.texel;
    opens dev.texel.ct.projector to
            dev.texel;
}
