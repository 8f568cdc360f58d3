package dev.texel.tornado;

import dev.texel.data.Buffer;
import dev.texel.data.Component;
import dev.texel.data.Image;
import dev.texel.data.memory.OnHost;
import dev.texel.device.guest.ForeignData;
import dev.texel.texture.BufferTexture;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Texel's views of the objects that kernels name, which the host looks up before each launch. A view lasts as long as
 * its object, so it must not refer to it.
 */
final class HostViews {
    private static final Map<Object, Buffer> BUFFERS = weakMap();
    private static final Map<Object, BufferTexture> BUFFER_TEXTURES = weakMap();
    private static final Map<Object, Image> IMAGES = weakMap();
    private static final Map<Object, Map<Sampler, Texture>> TEXTURES = weakMap();

    private HostViews() {}

    private static <V> Map<Object, V> weakMap() {
        return Collections.synchronizedMap(new WeakHashMap<>());
    }

    @OnHost
    static Buffer numbers(TornadoMemorySegment segment, Component component) {
        return BUFFERS.computeIfAbsent(
                segment,
                _ -> ForeignData.array(component, segment.getSegment().asSlice(TornadoNativeArray.ARRAY_HEADER))
                        .buffer(null));
    }

    @OnHost
    static Buffer buffer(Object array) {
        return BUFFERS.computeIfAbsent(array, it -> SharedData.describe(it).buffer(null));
    }

    @OnHost
    static Image image(Object image) {
        return IMAGES.computeIfAbsent(image, it -> SharedData.describe(it).image(null));
    }

    @OnHost
    static BufferTexture texture(Object array) {
        OrdinaryKernels.requireNoneRunning();
        return BUFFER_TEXTURES.computeIfAbsent(array, it -> BufferTexture.of(buffer(it)));
    }

    /** Returns a {@link Texture2D}, or a volume's {@link Texture3D}. */
    @OnHost
    static Texture texture(Object image, Sampler sampler) {
        OrdinaryKernels.requireNoneRunning();
        Map<Sampler, Texture> textures = TEXTURES.computeIfAbsent(image, _ -> new ConcurrentHashMap<>());
        Texture known = textures.get(sampler);
        return known != null ? known : textures.computeIfAbsent(sampler, _ -> newTexture(image(image), sampler));
    }

    private static Texture newTexture(Image image, Sampler sampler) {
        return image.size().dimensions() == 3 ? Texture3D.of(image, sampler) : Texture2D.of(image, sampler);
    }
}
