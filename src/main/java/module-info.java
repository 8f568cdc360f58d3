import org.jspecify.annotations.NullMarked;

/** The GPU's texture unit for Java kernels, with the same bits on the CPU. */
@NullMarked
@SuppressWarnings("requires-automatic") // The file libraries name their modules in their manifests alone.
module dev.texel {
    requires static transitive org.jspecify;
    requires static info.picocli;
    requires com.drew.metadata;
    requires com.twelvemonkeys.common.io;
    requires com.twelvemonkeys.imageio.core;
    requires com.twelvemonkeys.imageio.tiff;
    requires java.desktop;

    exports dev.texel.data;
    exports dev.texel.device;
    exports dev.texel.io;
    exports dev.texel.kernel;
    exports dev.texel.ops;
    exports dev.texel.texture;

    opens dev.texel.cli to
            info.picocli;
}
