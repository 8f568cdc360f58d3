package dev.texel.tornado;

import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.vectors.Float2;
import uk.ac.manchester.tornado.api.types.vectors.Float3;
import uk.ac.manchester.tornado.api.types.vectors.Float4;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/**
 * Texture fetches from TornadoVM's images and arrays. In a {@linkplain TextureTaskGraph#textureTask texture task} the
 * texture unit makes them; called from plain Java, they give the same bits from the host's data. TornadoVM's own
 * compiler cannot compile them.
 *
 * <p>The centre of a pixel is at {@code x + 0.5f}. Make a sampler outside the kernel, and pass it in or keep it in a
 * static field.
 *
 * {@snippet :
 * ImageFloat heights = new ImageFloat(64, 64);
 * float between = Tex.sample(heights, Sampler.linear(), 10.75f, 3.5f);
 * }
 */
public final class Tex {
    private Tex() {}

    /** Samples an image. */
    public static float sample(ImageFloat image, Sampler sampler, float x, float y) {
        return plane(image, sampler).sample(x, y);
    }

    /** Samples an image. */
    public static Float3 sample(ImageFloat3 image, Sampler sampler, float x, float y) {
        return three(plane(image, sampler), x, y);
    }

    /** Samples an image. */
    public static Float4 sample(ImageFloat4 image, Sampler sampler, float x, float y) {
        return four(plane(image, sampler), x, y);
    }

    /** Samples an image, whose bytes are taken as unsigned and scaled to 0..1. */
    public static Float3 sample(ImageByte3 image, Sampler sampler, float x, float y) {
        return three(plane(image, sampler), x, y);
    }

    /** Samples an image, whose bytes are taken as unsigned and scaled to 0..1. */
    public static Float4 sample(ImageByte4 image, Sampler sampler, float x, float y) {
        return four(plane(image, sampler), x, y);
    }

    /** Samples a volume, whose shorts are scaled to -1..1. */
    public static Float2 sample(VolumeShort2 volume, Sampler sampler, float x, float y, float z) {
        var texel = ((Texture3D) SharedData.texture(volume, sampler)).sample4(x, y, z);
        return new Float2(texel.x(), texel.y());
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static float fetch(FloatArray array, int index) {
        return SharedData.texture(array).fetch(index);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static double fetch(DoubleArray array, int index) {
        return SharedData.texture(array).fetchDouble(index);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static int fetch(IntArray array, int index) {
        return SharedData.texture(array).fetchInt(index);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static byte fetch(ByteArray array, int index) {
        return (byte) SharedData.texture(array).fetchInt(index);
    }

    private static Texture2D plane(Object image, Sampler sampler) {
        return (Texture2D) SharedData.texture(image, sampler);
    }

    private static Float3 three(Texture2D texture, float x, float y) {
        var texel = texture.sample4(x, y);
        return new Float3(texel.x(), texel.y(), texel.z());
    }

    private static Float4 four(Texture2D texture, float x, float y) {
        var texel = texture.sample4(x, y);
        return new Float4(texel.x(), texel.y(), texel.z(), texel.w());
    }
}
