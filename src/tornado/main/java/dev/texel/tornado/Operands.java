package dev.texel.tornado;

import dev.texel.data.Bytes;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.data.Ints;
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

/**
 * TornadoVM's images and arrays as Texel's, for {@link TextureTaskGraph#operation}. They share the device's buffers,
 * and serve only for the task that is being made.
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
    Operands() {}

    /** Returns an image of {@code float32}. */
    public Image of(ImageFloat image) {
        return SharedData.image(image);
    }

    /** Returns an image of three {@code float32} channels. */
    public Image of(ImageFloat3 image) {
        return SharedData.image(image);
    }

    /** Returns an image of four {@code float32} channels. */
    public Image of(ImageFloat4 image) {
        return SharedData.image(image);
    }

    /** Returns an image of three {@code uint8} channels. */
    public Image of(ImageByte3 image) {
        return SharedData.image(image);
    }

    /** Returns an image of four {@code uint8} channels. */
    public Image of(ImageByte4 image) {
        return SharedData.image(image);
    }

    /** Returns a volume of two {@code int16} channels. */
    public Image of(VolumeShort2 image) {
        return SharedData.image(image);
    }

    /** Returns a buffer. */
    public Floats of(FloatArray array) {
        return (Floats) SharedData.buffer(array);
    }

    /** Returns a buffer. */
    public Doubles of(DoubleArray array) {
        return (Doubles) SharedData.buffer(array);
    }

    /** Returns a buffer. */
    public Ints of(IntArray array) {
        return (Ints) SharedData.buffer(array);
    }

    /** Returns a buffer. */
    public Bytes of(ByteArray array) {
        return (Bytes) SharedData.buffer(array);
    }
}
