package dev.texel.tornado;

import dev.texel.data.Buffer;
import dev.texel.data.Bytes;
import dev.texel.data.Data;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Shorts;
import java.util.HashMap;
import java.util.Map;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/**
 * TornadoVM's images and arrays as Texel's, for {@link TextureTaskGraph#operation}. They share the device's buffers.
 * {@link Tex#image} gives other views of an array.
 *
 * {@snippet :
 * ImageByte4 photo = new ImageByte4(640, 480);
 * ImageByte4 turned = new ImageByte4(640, 480);
 * new TextureTaskGraph("s0")
 *         .transferToDevice(DataTransferMode.FIRST_EXECUTION, photo)
 *         .operation("turn", data -> Warp.rotate(data.of(photo), 30).into(data.of(turned)))
 *         .transferToHost(DataTransferMode.EVERY_EXECUTION, turned);
 * }
 */
public final class Operands {
    /** One view of each object, so that an operation can tell when its source is also its target. */
    private final Map<Object, Data> views = new HashMap<>();

    Operands() {}

    /** Returns an image of {@code float32}. */
    public Image of(ImageFloat image) {
        return image(image);
    }

    /** Returns an image of three {@code float32} channels. */
    public Image of(ImageFloat3 image) {
        return image(image);
    }

    /** Returns an image of four {@code float32} channels. */
    public Image of(ImageFloat4 image) {
        return image(image);
    }

    /** Returns an image of three {@code uint8} channels. */
    public Image of(ImageByte3 image) {
        return image(image);
    }

    /** Returns an image of four {@code uint8} channels. */
    public Image of(ImageByte4 image) {
        return image(image);
    }

    /** Returns a volume of two {@code int16} channels. */
    public Image of(VolumeShort2 image) {
        return image(image);
    }

    /** Returns a buffer. */
    public Floats of(FloatArray array) {
        return (Floats) buffer(array);
    }

    /** Returns a buffer. */
    public Doubles of(DoubleArray array) {
        return (Doubles) buffer(array);
    }

    /** Returns a buffer. */
    public Ints of(IntArray array) {
        return (Ints) buffer(array);
    }

    /** Returns a buffer. */
    public Longs of(LongArray array) {
        return (Longs) buffer(array);
    }

    /** Returns a buffer. */
    public Shorts of(ShortArray array) {
        return (Shorts) buffer(array);
    }

    /** Returns a buffer. */
    public Bytes of(ByteArray array) {
        return (Bytes) buffer(array);
    }

    private Image image(Object image) {
        return (Image)
                views.computeIfAbsent(image, it -> SharedData.describe(it).image(it));
    }

    private Buffer buffer(Object array) {
        return (Buffer)
                views.computeIfAbsent(array, it -> SharedData.describe(it).buffer(it));
    }
}
