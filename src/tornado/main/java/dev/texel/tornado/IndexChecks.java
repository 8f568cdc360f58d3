package dev.texel.tornado;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/**
 * The checks that {@link ArrayStandIns} and {@link ImageStandIns} make on a device, and that TornadoVM's own accessors
 * lack. In those, a small negative index reaches the array's header, and an x beyond its row reaches the next row.
 */
final class IndexChecks {

    private static final Set<Class<?>> IMAGES =
            Set.of(ImageFloat.class, ImageFloat4.class, ImageByte4.class, VolumeShort2.class);

    private IndexChecks() {}

    static boolean covers(Executable method) {
        return WatchedAccesses.isAccessor(method)
                || (IMAGES.contains(method.getDeclaringClass())
                        && Set.of("get", "set").contains(method.getName())
                        && indicesOf(method) > 0);
    }

    /** Returns an accessor that first checks its indices. */
    static MethodHandle checking(Executable accessor, MethodHandle original) {
        int indices = indicesOf(accessor);
        List<Class<?>> taken = original.type().parameterList().subList(0, 1 + indices);
        MethodType type = MethodType.methodType(void.class, taken);
        try {
            MethodHandle check =
                    MethodHandles.lookup().findStatic(IndexChecks.class, "check", indices == 1 ? type.erase() : type);
            return MethodHandles.foldArguments(original, check.asType(type));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("there is no check for " + accessor, e);
        }
    }

    private static int indicesOf(Executable accessor) {
        return accessor.getDeclaringClass() == TornadoMemorySegment.class
                ? 1
                : (int) Stream.of(accessor.getParameterTypes())
                        .takeWhile(int.class::equals)
                        .count();
    }

    /** The array's segment checks the other end. */
    static void check(Object array, int index) {
        if (index < 0) {
            throw new IndexOutOfBoundsException("index %d is negative".formatted(index));
        }
    }

    static void check(ImageFloat image, int x, int y) {
        requirePixel(x, y, image.X(), image.Y());
    }

    static void check(ImageFloat4 image, int x, int y) {
        requirePixel(x, y, image.X(), image.Y());
    }

    static void check(ImageByte4 image, int x, int y) {
        requirePixel(x, y, image.X(), image.Y());
    }

    static void check(VolumeShort2 volume, int x, int y, int z) {
        requirePixel(x, y, volume.X(), volume.Y());
        requireWithin("z", z, volume.Z());
    }

    private static void requirePixel(int x, int y, int width, int height) {
        requireWithin("x", x, width);
        requireWithin("y", y, height);
    }

    private static void requireWithin(String axis, int index, int length) {
        if (index < 0 || index >= length) {
            throw new IndexOutOfBoundsException("%s is %d, outside 0 to %d".formatted(axis, index, length - 1));
        }
    }
}
