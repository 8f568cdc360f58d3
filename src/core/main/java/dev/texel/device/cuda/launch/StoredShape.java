package dev.texel.device.cuda.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.device.spi.KernelCache;
import dev.texel.device.spi.LaunchShape;
import java.util.Optional;

/** The place in the cache where a tuner leaves a shape for later programs. */
record StoredShape(KernelCache cache, KernelCache.Key key) {
    Optional<LaunchShape> get() {
        return cache.get(key).flatMap(bytes -> LaunchShape.parse(new String(bytes, UTF_8)));
    }

    void put(LaunchShape shape) {
        cache.put(key, shape.toString().getBytes(UTF_8));
    }
}
