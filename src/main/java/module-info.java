import org.jspecify.annotations.NullMarked;

/** The GPU's texture unit for Java kernels, with the same bits on the CPU. */
@NullMarked
module dev.texel {
    requires static transitive org.jspecify;
    requires static info.picocli;

    exports dev.texel.data;
    exports dev.texel.device;
    exports dev.texel.kernel;
    exports dev.texel.texture;

    opens dev.texel.cli to
            info.picocli;
}
