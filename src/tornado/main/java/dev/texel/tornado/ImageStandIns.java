package dev.texel.tornado;

import dev.texel.compiler.library.Replaces;
import dev.texel.data.Bits4;
import dev.texel.data.Int4;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.images.ImageByte4;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.images.ImageFloat4;
import uk.ac.manchester.tornado.api.types.vectors.Byte4;
import uk.ac.manchester.tornado.api.types.vectors.Float4;
import uk.ac.manchester.tornado.api.types.vectors.Short2;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/**
 * What compiled kernels run in the place of the accessors of TornadoVM's commonest images. They would compile as they
 * are, but an access by coordinates moves a pixel at once, and lets the compiler join the stores of neighbours.
 */
final class ImageStandIns {
    private ImageStandIns() {}

    @Replaces(ImageFloat.class)
    static float get(ImageFloat it, int x, int y) {
        return HostViews.image(it).get(x, y);
    }

    @Replaces(ImageFloat.class)
    static void set(ImageFloat it, int x, int y, float value) {
        HostViews.image(it).set(x, y, value);
    }

    @Replaces(ImageFloat4.class)
    static Float4 get(ImageFloat4 it, int x, int y) {
        var pixel = HostViews.image(it).get4(x, y);
        return new Float4(pixel.x(), pixel.y(), pixel.z(), pixel.w());
    }

    @Replaces(ImageFloat4.class)
    static void set(ImageFloat4 it, int x, int y, Float4 value) {
        HostViews.image(it)
                .set(x, y, new dev.texel.data.Float4(value.getX(), value.getY(), value.getZ(), value.getW()));
    }

    /** TornadoVM's own method asks for {@code (index, 0)}, which may lie beyond the first row. */
    @Replaces(ImageFloat4.class)
    static Float4 get(ImageFloat4 it, int index) {
        FloatArray all = it.getArray();
        return new Float4(all.get(4 * index), all.get(4 * index + 1), all.get(4 * index + 2), all.get(4 * index + 3));
    }

    @Replaces(ImageFloat4.class)
    static void set(ImageFloat4 it, int index, Float4 value) {
        for (int channel = 0; channel < 4; channel++) {
            it.getArray().set(4 * index + channel, value.get(channel));
        }
    }

    @Replaces(ImageByte4.class)
    static Byte4 get(ImageByte4 it, int x, int y) {
        Int4 pixel = HostViews.image(it).getInt4(x, y);
        return new Byte4((byte) pixel.x(), (byte) pixel.y(), (byte) pixel.z(), (byte) pixel.w());
    }

    @Replaces(ImageByte4.class)
    static void set(ImageByte4 it, int x, int y, Byte4 value) {
        HostViews.image(it).set(x, y, new Bits4(value.getX(), value.getY(), value.getZ(), value.getW()));
    }

    @Replaces(ImageByte4.class)
    static Byte4 get(ImageByte4 it, int index) {
        ByteArray all = it.getArray();
        return new Byte4(all.get(4 * index), all.get(4 * index + 1), all.get(4 * index + 2), all.get(4 * index + 3));
    }

    @Replaces(ImageByte4.class)
    static void set(ImageByte4 it, int index, Byte4 value) {
        for (int channel = 0; channel < 4; channel++) {
            it.getArray().set(4 * index + channel, value.get(channel));
        }
    }

    @Replaces(VolumeShort2.class)
    static Short2 get(VolumeShort2 it, int x, int y, int z) {
        Int4 voxel = HostViews.image(it).getInt4(x, y, z);
        return new Short2((short) voxel.x(), (short) voxel.y());
    }

    @Replaces(VolumeShort2.class)
    static void set(VolumeShort2 it, int x, int y, int z, Short2 value) {
        HostViews.image(it).set(x, y, z, new Bits4(value.getX(), value.getY(), 0, 0));
    }
}
