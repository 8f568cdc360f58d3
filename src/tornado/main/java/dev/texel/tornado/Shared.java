package dev.texel.tornado;

import dev.texel.data.Buffer;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.memory.OnHost;
import dev.texel.guest.Foreign;
import dev.texel.guest.Twin;
import dev.texel.guest.Twins;
import dev.texel.texture.BufferTexture;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** The images and arrays of TornadoVM's that texture tasks share, and how a kernel finds Texel's view of one. */
final class Shared {
    private static final Map<Object, Twin> ON_JVM = Collections.synchronizedMap(new WeakHashMap<>());

    private Shared() {}

    static boolean is(Object object) {
        return outline(object) != null;
    }

    static Foreign describe(Object object) {
        return Objects.requireNonNull(outline(object));
    }

    private static @Nullable Foreign outline(Object object) {
        return switch (object) {
            case ImageFloat it -> new Foreign(Format.FLOAT, Size.of(it.X(), it.Y()), it.getSegment());
            case ImageFloat3 it ->
                new Foreign(new Format(Component.FLOAT32, 3), Size.of(it.X(), it.Y()), it.getSegment());
            case ImageFloat4 it -> new Foreign(Format.FLOAT4, Size.of(it.X(), it.Y()), it.getSegment());
            case ImageByte3 it -> new Foreign(Format.RGB8, Size.of(it.X(), it.Y()), it.getSegment());
            case ImageByte4 it -> new Foreign(Format.RGBA8, Size.of(it.X(), it.Y()), it.getSegment());
            case VolumeShort2 it ->
                new Foreign(new Format(Component.INT16, 2), Size.of(it.X(), it.Y(), it.Z()), it.getSegment());
            case FloatArray it -> Foreign.array(Component.FLOAT32, it.getSegment());
            case DoubleArray it -> Foreign.array(Component.FLOAT64, it.getSegment());
            case IntArray it -> Foreign.array(Component.INT32, it.getSegment());
            case ByteArray it -> Foreign.array(Component.INT8, it.getSegment());
            default -> null;
        };
    }

    private static Twin twin(Object object) {
        return Twins.current(object, Shared::onJvm);
    }

    private static Twin onJvm(Object object) {
        return ON_JVM.computeIfAbsent(object, key -> Twin.live(describe(key)));
    }

    @OnHost
    static Image image(Object image) {
        return twin(image).image();
    }

    @OnHost
    static Buffer buffer(Object array) {
        return twin(array).buffer();
    }

    @OnHost
    static Texture texture(Object image, Sampler sampler) {
        return twin(image).texture(sampler);
    }

    @OnHost
    static BufferTexture texture(Object array) {
        return twin(array).bufferTexture();
    }
}
