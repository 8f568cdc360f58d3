package dev.texel.device.cpu.batch;

import java.util.Optional;

/**
 * The JDK's incubating Vector API, on a JVM that has it. Only generated code names its classes, so nothing else needs
 * the module, to compile or to run.
 *
 * @param bits the width of the hardware's vectors
 */
public record VectorApi(int bits) {
    static final String MODULE = "jdk.incubator.vector";

    private static final String LOADER_PACKAGE = "jdk.internal.module";
    private static final Module TEXEL = VectorApi.class.getModule();

    /** Tells whether the JVM was started so as to allow the API. It loads nothing. */
    public static boolean isAllowed() {
        return ModuleLayer.boot().findModule(MODULE).isPresent()
                || Object.class.getModule().isExported(LOADER_PACKAGE, TEXEL);
    }

    /** Loads the API, unless it is not allowed or this runtime lacks it. */
    public static Optional<VectorApi> load() {
        try {
            Module module = module();
            TEXEL.addReads(module);
            Class<?> shape = Class.forName(MODULE + ".VectorShape");
            int bits = (int) shape.getMethod("vectorBitSize")
                    .invoke(shape.getMethod("preferredShape").invoke(null));
            return bits < 128
                    ? Optional.empty()
                    : Optional.of(new VectorApi(Math.min(512, Integer.highestOneBit(bits))));
        } catch (ReflectiveOperationException absent) {
            return Optional.empty();
        }
    }

    /**
     * The JVM warns of an incubating module that it starts with, but not of one that it loads later. No public API
     * loads a module that needs the internals of java.base, so the launcher must have exported the method that does.
     */
    private static Module module() throws ReflectiveOperationException {
        Optional<Module> present = ModuleLayer.boot().findModule(MODULE);
        return present.isPresent()
                ? present.get()
                : (Module) Class.forName(LOADER_PACKAGE + ".Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, MODULE);
    }

    /** Tells whether vectors convert between longs and floating numbers, which x86 does only with AVX-512. */
    boolean convertsLongs() {
        return bits == 512;
    }
}
