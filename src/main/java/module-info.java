import org.jspecify.annotations.NullMarked;

/** The GPU's texture unit for Java kernels, with the same bits on the CPU. */
@NullMarked
module dev.texel {
    requires static transitive org.jspecify;

    exports dev.texel.data;
    exports dev.texel.device;
    exports dev.texel.kernel;
    exports dev.texel.texture;
}
