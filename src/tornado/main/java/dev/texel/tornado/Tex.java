package dev.texel.tornado;

import dev.texel.data.Codec;
import dev.texel.data.Elements;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import uk.ac.manchester.tornado.api.types.HalfFloat;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.HalfFloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.images.TornadoImagesInterface;
import uk.ac.manchester.tornado.api.types.vectors.Float2;
import uk.ac.manchester.tornado.api.types.vectors.Float3;
import uk.ac.manchester.tornado.api.types.vectors.Float4;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/**
 * Texture fetches from TornadoVM's images and arrays. In a {@linkplain TextureTaskGraph#textureTask texture task} the
 * texture unit makes them; called from plain Java, they give the same bits from the host's data. TornadoVM's own
 * compiler cannot compile them: in a stock {@code TaskGraph} it fails, saying that some method "cannot be inlined".
 *
 * <p>The centre of a pixel is at {@code x + 0.5f}. For any other kind of texture, make a {@linkplain #image view} of an
 * array or an image outside the kernel, and pass the kernel a texture over that. That is also how to gather. These
 * methods return TornadoVM's vectors, whereas a texture returns Texel's own {@link dev.texel.data.Float4}.
 *
 * {@snippet :
 * ImageFloat heights = new ImageFloat(64, 64);
 * float between = Tex.sample(heights, Sampler.linear(), 10.75f, 3.5f);
 *
 * Image grey = Tex.image(new ByteArray(640 * 480), Format.GREY8, Size.of(640, 480));
 * var corners = Texture2D.of(grey, Sampler.point()).gather(10, 4, 0);
 * }
 */
public final class Tex {
    private static final Codec<Long> LONG = Codec.ofLong();

    private Tex() {}

    /**
     * Returns the start of an array as one of Texel's images, with no copy. Pixels lie end to end, even those of three
     * channels. In a task of a {@link TextureTaskGraph}, the image and its textures are the array's buffer on the
     * device; in plain Java they are the array.
     *
     * @param format for an array of floating numbers, one of that component. Integers may be taken as any
     * @throws IllegalArgumentException if the array is too short, or of other floating numbers
     */
    public static Image image(TornadoNativeArray array, Format format, Size size) {
        return SharedData.describe(array, format, size).image(array);
    }

    /** Returns the same kind of view of one of TornadoVM's images, whose bytes are taken as unsigned. */
    public static Image image(TornadoImagesInterface<?> image) {
        if (SharedData.describe(image).size() == null) {
            throw new IllegalArgumentException("an image has at most 4 channels: view this %s's array as a wider image"
                    .formatted(image.getClass().getSimpleName()));
        }
        return SharedData.describe(image).image(image);
    }

    /** Returns the same kind of view of a volume. */
    public static Image image(VolumeShort2 volume) {
        return SharedData.describe(volume).image(volume);
    }

    /**
     * Returns the same kind of view of an array, as values of a type of yours.
     *
     * @throws IllegalArgumentException unless the array holds a whole number of them, each of 1, 2 or 4 channels
     */
    public static <T> Elements<T> elements(TornadoNativeArray array, Codec<T> codec) {
        if (codec.format().channels() == 3) {
            throw new IllegalArgumentException(
                    "a buffer cannot hold three channels end to end: view the array as an image of one row");
        }
        return SharedData.describe(array, codec.format(), null).elements(array, codec);
    }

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
        var texel = ((Texture3D) HostViews.texture(volume, sampler)).sample4(x, y, z);
        return new Float2(texel.x(), texel.y());
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static float fetch(FloatArray array, int index) {
        return HostViews.texture(array).fetch(index);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static double fetch(DoubleArray array, int index) {
        return HostViews.texture(array).fetchDouble(index);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static int fetch(IntArray array, int index) {
        return HostViews.texture(array).fetchInt(index);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static byte fetch(ByteArray array, int index) {
        return (byte) HostViews.texture(array).fetchInt(index);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static short fetch(ShortArray array, int index) {
        return (short) HostViews.texture(array).fetchInt(index);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static long fetch(LongArray array, int index) {
        return HostViews.texture(array).fetch(index, LONG);
    }

    /** Fetches an element, or 0 for an index out of range. */
    public static HalfFloat fetch(HalfFloatArray array, int index) {
        return new HalfFloat((short) HostViews.texture(array).fetchInt(index));
    }

    private static Texture2D plane(Object image, Sampler sampler) {
        return (Texture2D) HostViews.texture(image, sampler);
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
