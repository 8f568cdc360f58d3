package dev.texel.tornado;

import dev.texel.compiler.library.Substitutions;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** Teaches the compiler TornadoVM's types. Its vectors and {@code TornadoMath} are plain Java, and need nothing. */
final class StandIns {
    private static final List<Class<?>> IMAGES = List.of(
            ImageFloat.class,
            ImageFloat3.class,
            ImageFloat4.class,
            ImageByte3.class,
            ImageByte4.class,
            VolumeShort2.class);
    private static final List<Class<?>> ARRAYS =
            List.of(FloatArray.class, DoubleArray.class, IntArray.class, ByteArray.class);

    /** These read an image's own final fields, and are compiled as they are. */
    private static final Set<String> SIZES = Set.of("X", "Y", "Z", "size");

    private static boolean registered;

    private StandIns() {}

    static synchronized void register() {
        if (registered) {
            return;
        }
        GridIndex.register();
        Substitutions.register(ArrayStandIns.class);
        Substitutions.register(ImageStandIns.class);
        // On the device, an image's array is not the buffer that TornadoVM keeps for the array itself.
        IMAGES.forEach(type -> forbidTheRest(type, "use get and set with a coordinate for each axis"));
        ARRAYS.forEach(type -> forbidTheRest(type, "use get, set and getSize"));
        for (Class<?> other : TornadoNativeArray.class.getPermittedSubclasses()) {
            if (!ARRAYS.contains(other)) {
                forbidTheRest(
                        other,
                        "use a FloatArray, DoubleArray, IntArray or ByteArray, or keep that step in an ordinary task");
            }
        }
        registered = true;
    }

    /** Forbids every method but the sizes. The compiler looks for a stand-in first, so those that have one work. */
    private static void forbidTheRest(Class<?> type, String advice) {
        Stream.of(type.getDeclaredMethods())
                .map(Method::getName)
                .filter(name -> !SIZES.contains(name))
                .forEach(name -> Substitutions.forbid(type, name, advice));
    }
}
