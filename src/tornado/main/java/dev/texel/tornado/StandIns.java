package dev.texel.tornado;

import dev.texel.compiler.library.Substitutions;

/** Teaches the compiler TornadoVM's types. Its vectors and {@code TornadoMath} are plain Java, and need nothing. */
final class StandIns {
    private static boolean registered;

    private StandIns() {}

    static synchronized void register() {
        if (registered) {
            return;
        }
        GridIndex.register();
        Substitutions.register(ArrayStandIns.class);
        Substitutions.register(ImageStandIns.class);
        registered = true;
    }
}
