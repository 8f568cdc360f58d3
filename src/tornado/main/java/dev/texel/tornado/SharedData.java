package dev.texel.tornado;

import dev.texel.data.Buffer;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.device.guest.ForeignData;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.BFloat16Array;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.CharArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FP8Array;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.HalfFloatArray;
import uk.ac.manchester.tornado.api.types.arrays.Int8Array;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.api.types.collections.TornadoCollectionInterface;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.images.TornadoImagesInterface;
import uk.ac.manchester.tornado.api.types.matrix.TornadoMatrixInterface;
import uk.ac.manchester.tornado.api.types.volumes.TornadoVolumesInterface;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** The objects of TornadoVM's that texture tasks share: its arrays, and its types that hold one array each. */
final class SharedData {
    private static final Map<Class<?>, Component> COMPONENTS = Map.ofEntries(
            Map.entry(ByteArray.class, Component.INT8),
            Map.entry(Int8Array.class, Component.INT8),
            Map.entry(FP8Array.class, Component.INT8),
            Map.entry(ShortArray.class, Component.INT16),
            Map.entry(CharArray.class, Component.UINT16),
            Map.entry(BFloat16Array.class, Component.INT16),
            Map.entry(HalfFloatArray.class, Component.FLOAT16),
            Map.entry(IntArray.class, Component.INT32),
            Map.entry(LongArray.class, Component.INT64),
            Map.entry(FloatArray.class, Component.FLOAT32),
            Map.entry(DoubleArray.class, Component.FLOAT64));
    private static final Set<Component> FLOATING = Set.of(Component.FLOAT16, Component.FLOAT32, Component.FLOAT64);

    /** The component of an array, or of the one that a type holds. */
    private static final ClassValue<Optional<Component>> COMPONENT = new ClassValue<>() {
        @Override
        protected Optional<Component> computeValue(Class<?> type) {
            return Stream.concat(
                            Stream.of(type), Stream.of(type.getDeclaredFields()).map(Field::getType))
                    .flatMap(array -> Stream.ofNullable(COMPONENTS.get(array)))
                    .findFirst();
        }
    };

    private SharedData() {}

    static boolean is(Object object) {
        return bytes(object) != null && COMPONENT.get(object.getClass()).isPresent();
    }

    /** Tells whether a class is one of the arrays, or holds one. */
    static boolean isType(Class<?> type) {
        return COMPONENT.get(type).isPresent();
    }

    /** Describes an image of up to four channels by its pixels, and anything else as a row of numbers. */
    static ForeignData describe(Object object) {
        MemorySegment bytes = Objects.requireNonNull(bytes(object));
        return switch (object) {
            case ImageFloat it -> new ForeignData(Format.FLOAT, Size.of(it.X(), it.Y()), bytes);
            case ImageFloat3 it -> new ForeignData(new Format(Component.FLOAT32, 3), Size.of(it.X(), it.Y()), bytes);
            case ImageFloat4 it -> new ForeignData(Format.FLOAT4, Size.of(it.X(), it.Y()), bytes);
            case ImageByte3 it -> new ForeignData(Format.RGB8, Size.of(it.X(), it.Y()), bytes);
            case ImageByte4 it -> new ForeignData(Format.RGBA8, Size.of(it.X(), it.Y()), bytes);
            case VolumeShort2 it ->
                new ForeignData(new Format(Component.INT16, 2), Size.of(it.X(), it.Y(), it.Z()), bytes);
            default -> ForeignData.array(COMPONENT.get(object.getClass()).orElseThrow(), bytes);
        };
    }

    /** Describes an array as its user asks. Integers may be anything's bits, but floats are unlikely to be. */
    static ForeignData describe(TornadoNativeArray array, Format format, @Nullable Size size) {
        Component own = describe(array).format().component();
        if (FLOATING.contains(own) && format.component() != own) {
            throw new IllegalArgumentException("a %s cannot be viewed as %s: its numbers are %s"
                    .formatted(array.getClass().getSimpleName(), format, new Format(own, 1)));
        }
        return new ForeignData(format, size, array.getSegment());
    }

    /** Returns Texel's view of an array, on which a kernel can work atomically. */
    static Buffer buffer(Object array) {
        return HostViews.buffer(array);
    }

    private static @Nullable MemorySegment bytes(Object object) {
        return switch (object) {
            case TornadoNativeArray it -> it.getSegment();
            case TornadoImagesInterface<?> it -> it.getSegment();
            case TornadoVolumesInterface<?> it -> it.getSegment();
            case TornadoMatrixInterface<?> it -> it.getSegment();
            case TornadoCollectionInterface<?> it -> it.getSegment();
            default -> null;
        };
    }
}
