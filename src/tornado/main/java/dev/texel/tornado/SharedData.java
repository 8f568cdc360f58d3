package dev.texel.tornado;

import dev.texel.data.Buffer;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.memory.OnHost;
import dev.texel.device.guest.ForeignData;
import dev.texel.device.guest.ForeignProxy;
import dev.texel.device.guest.ProxyScope;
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
final class SharedData {
    private static final Map<Object, ForeignProxy> ON_JVM = Collections.synchronizedMap(new WeakHashMap<>());

    private SharedData() {}

    static boolean is(Object object) {
        return describeOrNull(object) != null;
    }

    static ForeignData describe(Object object) {
        return Objects.requireNonNull(describeOrNull(object));
    }

    private static @Nullable ForeignData describeOrNull(Object object) {
        return switch (object) {
            case ImageFloat it -> new ForeignData(Format.FLOAT, Size.of(it.X(), it.Y()), it.getSegment());
            case ImageFloat3 it ->
                new ForeignData(new Format(Component.FLOAT32, 3), Size.of(it.X(), it.Y()), it.getSegment());
            case ImageFloat4 it -> new ForeignData(Format.FLOAT4, Size.of(it.X(), it.Y()), it.getSegment());
            case ImageByte3 it -> new ForeignData(Format.RGB8, Size.of(it.X(), it.Y()), it.getSegment());
            case ImageByte4 it -> new ForeignData(Format.RGBA8, Size.of(it.X(), it.Y()), it.getSegment());
            case VolumeShort2 it ->
                new ForeignData(new Format(Component.INT16, 2), Size.of(it.X(), it.Y(), it.Z()), it.getSegment());
            case FloatArray it -> ForeignData.array(Component.FLOAT32, it.getSegment());
            case DoubleArray it -> ForeignData.array(Component.FLOAT64, it.getSegment());
            case IntArray it -> ForeignData.array(Component.INT32, it.getSegment());
            case ByteArray it -> ForeignData.array(Component.INT8, it.getSegment());
            default -> null;
        };
    }

    private static ForeignProxy proxy(Object object) {
        return ProxyScope.current(object, SharedData::onJvm);
    }

    private static ForeignProxy onJvm(Object object) {
        return ON_JVM.computeIfAbsent(object, key -> ForeignProxy.live(describe(key)));
    }

    @OnHost
    static Image image(Object image) {
        return proxy(image).image();
    }

    @OnHost
    static Buffer buffer(Object array) {
        return proxy(array).buffer();
    }

    @OnHost
    static Texture texture(Object image, Sampler sampler) {
        return proxy(image).texture(sampler);
    }

    @OnHost
    static BufferTexture texture(Object array) {
        return proxy(array).bufferTexture();
    }
}
