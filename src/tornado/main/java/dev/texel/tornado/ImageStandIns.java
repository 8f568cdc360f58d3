package dev.texel.tornado;

import dev.texel.compiler.library.Replaces;
import dev.texel.data.Bits4;
import dev.texel.data.Bytes;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.memory.Memory;
import uk.ac.manchester.tornado.api.types.images.ImageByte3;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat3;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.vectors.Byte3;
import uk.ac.manchester.tornado.api.types.vectors.Byte4;
import uk.ac.manchester.tornado.api.types.vectors.Float3;
import uk.ac.manchester.tornado.api.types.vectors.Float4;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** What compiled kernels run in the place of the accessors of TornadoVM's images. */
final class ImageStandIns {
    private ImageStandIns() {}

    /** Returns the index of a pixel's first channel in the buffer of an image that has three. */
    private static int start(Object it, int x, int y) {
        Image image = SharedData.image(it);
        return 3 * (Memory.checkIndex(y, image.height()) * image.width() + Memory.checkIndex(x, image.width()));
    }

    @Replaces(ImageFloat.class)
    static float get(ImageFloat it, int x, int y) {
        return SharedData.image(it).get(x, y);
    }

    @Replaces(ImageFloat.class)
    static void set(ImageFloat it, int x, int y, float value) {
        SharedData.image(it).set(x, y, value);
    }

    @Replaces(ImageFloat.class)
    static float get(ImageFloat it, int index) {
        return it.get(index % it.X(), index / it.X());
    }

    @Replaces(ImageFloat.class)
    static void set(ImageFloat it, int index, float value) {
        it.set(index % it.X(), index / it.X(), value);
    }

    @Replaces(ImageFloat3.class)
    static Float3 get(ImageFloat3 it, int x, int y) {
        Floats channels = (Floats) SharedData.buffer(it);
        long at = start(it, x, y);
        return new Float3(channels.get(at), channels.get(at + 1), channels.get(at + 2));
    }

    @Replaces(ImageFloat3.class)
    static void set(ImageFloat3 it, int x, int y, Float3 value) {
        Floats channels = (Floats) SharedData.buffer(it);
        long at = start(it, x, y);
        channels.set(at, value.getX());
        channels.set(at + 1, value.getY());
        channels.set(at + 2, value.getZ());
    }

    @Replaces(ImageByte3.class)
    static Byte3 get(ImageByte3 it, int x, int y) {
        Bytes channels = (Bytes) SharedData.buffer(it);
        long at = start(it, x, y);
        return new Byte3(channels.get(at), channels.get(at + 1), channels.get(at + 2));
    }

    @Replaces(ImageByte3.class)
    static void set(ImageByte3 it, int x, int y, Byte3 value) {
        Bytes channels = (Bytes) SharedData.buffer(it);
        long at = start(it, x, y);
        channels.set(at, value.getX());
        channels.set(at + 1, value.getY());
        channels.set(at + 2, value.getZ());
    }

    @Replaces(ImageFloat4.class)
    static Float4 get(ImageFloat4 it, int x, int y) {
        var pixel = SharedData.image(it).get4(x, y);
        return new Float4(pixel.x(), pixel.y(), pixel.z(), pixel.w());
    }

    @Replaces(ImageFloat4.class)
    static void set(ImageFloat4 it, int x, int y, Float4 value) {
        SharedData.image(it)
                .set(x, y, new dev.texel.data.Float4(value.getX(), value.getY(), value.getZ(), value.getW()));
    }

    @Replaces(ImageByte4.class)
    static Byte4 get(ImageByte4 it, int x, int y) {
        Int4 pixel = SharedData.image(it).getInt4(x, y);
        return new Byte4((byte) pixel.x(), (byte) pixel.y(), (byte) pixel.z(), (byte) pixel.w());
    }

    @Replaces(ImageByte4.class)
    static void set(ImageByte4 it, int x, int y, Byte4 value) {
        SharedData.image(it).set(x, y, new Bits4(value.getX(), value.getY(), value.getZ(), value.getW()));
    }

    @Replaces(VolumeShort2.class)
    static Short2 get(VolumeShort2 it, int x, int y, int z) {
        Int4 voxel = SharedData.image(it).getInt4(x, y, z);
        return new Short2((short) voxel.x(), (short) voxel.y());
    }

    @Replaces(VolumeShort2.class)
    static void set(VolumeShort2 it, int x, int y, int z, Short2 value) {
        SharedData.image(it).set(x, y, z, new Bits4(value.getX(), value.getY(), 0, 0));
    }
}
