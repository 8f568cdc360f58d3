package dev.texel.tornado;

import dev.texel.compiler.library.Substitutions;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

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
        Substitutions.forbid(
                TornadoMemorySegment.class,
                TornadoMemorySegment.class.getName(), // A constructor has its class's name.
                "a kernel cannot make one of TornadoVM's arrays, so pass one in, or read the elements one by one");
        registered = true;
    }
}
