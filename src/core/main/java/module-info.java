import org.jspecify.annotations.NullMarked;

/** The GPU's texture unit for Java kernels, with the same bits on the CPU. */
@NullMarked
// The file libraries name their modules in their manifests alone, and the other modules are built after this one.
@SuppressWarnings({"requires-automatic", "module"})
module dev.texel {
    requires static transitive org.jspecify;
    requires com.twelvemonkeys.common.io;
    requires com.twelvemonkeys.imageio.core;
    requires com.twelvemonkeys.imageio.tiff;
    requires com.twelvemonkeys.imageio.webp;
    requires transitive java.desktop;
    requires java.xml;
    requires jdk.management;
    requires org.apache.commons.io;
    requires tools.jackson.jr.ob;

    exports dev.texel.data;
    exports dev.texel.device;
    exports dev.texel.io;
    exports dev.texel.kernel;
    exports dev.texel.ops;
    exports dev.texel.texture;
    exports dev.texel.compiler.bytecode to
            dev.texel.tornado;
    exports dev.texel.compiler.library to
            dev.texel.tornado;
    exports dev.texel.conformance to
            dev.texel.cli;
    exports dev.texel.data.memory to
            dev.texel.tornado;
    exports dev.texel.device.cuda to
            dev.texel.tornado;
    exports dev.texel.device.guest to
            dev.texel.tornado;
    exports dev.texel.device.opencl to
            dev.texel.tornado;
    exports dev.texel.device.spi to
            dev.texel.tornado;
    exports dev.texel.device.verify to
            dev.texel.tornado;

    uses dev.texel.io.StoreFormat;
}
