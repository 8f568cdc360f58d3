package dev.texel.examples.tornado;

import dev.texel.data.Buffer;
import dev.texel.data.Component;
import dev.texel.data.Data;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.device.Device;
import dev.texel.io.BadFileException;
import dev.texel.io.Images;
import dev.texel.io.Vectors;
import dev.texel.ops.Colours;
import dev.texel.ops.Scaling;
import java.nio.file.Path;
import java.util.stream.IntStream;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.volumes.VolumeShort2;

/** The jobs' data, from files or generated. */
final class Pictures {
    private static final int LONGEST_SIDE = 256;

    private Pictures() {}

    static ImageFloat like(ImageFloat picture) {
        return new ImageFloat(picture.X(), picture.Y());
    }

    /** Returns rings about the first corner, from 0 to 1. */
    static ImageFloat rings(int width, int height, int density) {
        ImageFloat image = new ImageFloat(width, height);
        IntStream.range(0, height).parallel().forEach(y -> {
            for (int x = 0; x < width; x++) {
                float phase = 0.02f * density * (float) Math.sqrt((double) x * x + (double) y * y);
                image.set(x, y, 2 * Math.abs(phase - (float) Math.rint(phase)));
            }
        });
        return image;
    }

    /** Returns a cube of at most 256 a side, which holds the picture in each slice, fading with depth. */
    static VolumeShort2 volume(ImageFloat picture) {
        int side = Math.min(LONGEST_SIDE, Math.max(picture.X(), picture.Y()));
        VolumeShort2 volume = new VolumeShort2(side, side, side);
        IntStream.range(0, side * side * side).parallel().forEach(i -> {
            float value = picture.get(i % side * picture.X() / side, i / side % side * picture.Y() / side);
            int z = i / (side * side);
            volume.getArray().set(2 * i, (short) (Math.clamp(value, -1, 1) * Short.MAX_VALUE * (side - z) / side));
        });
        return volume;
    }

    static DoubleArray doubles(ImageFloat picture) {
        DoubleArray doubles = new DoubleArray(picture.size());
        IntStream.range(0, picture.size()).parallel().forEach(i -> doubles.set(i, picture.get(i)));
        return doubles;
    }

    /** Returns the picture in unsigned bytes. */
    static ByteArray bytes(ImageFloat picture) {
        ByteArray bytes = new ByteArray(picture.size());
        IntStream.range(0, picture.size())
                .parallel()
                .forEach(i -> bytes.set(i, (byte) Math.round(255 * Math.clamp(picture.get(i), 0, 1))));
        return bytes;
    }

    /** Returns the picture times 2⁵⁶, as {@link Int128}s. */
    static LongArray wideIntegers(ImageFloat picture) {
        LongArray halves = new LongArray(2 * picture.size());
        IntStream.range(0, picture.size()).parallel().forEach(i -> {
            long low = (long) (picture.get(i) * 0x1p56);
            halves.set(2 * i, low);
            halves.set(2 * i + 1, low >> 63);
        });
        return halves;
    }

    /** Reads a picture, or the first slice of a volume, as grey, from 0 to 1. */
    static ImageFloat read(Path file) throws BadFileException {
        try (Image source = Images.read(file);
                Device cpu = Device.open("cpu");
                Image grey = Colours.convert(source, Format.FLOAT, Scaling.KEEP_WHITE)
                        .run(cpu)) {
            ImageFloat picture = new ImageFloat(grey.width(), grey.height());
            grey.read(bytes -> picture.getSegment().copyFrom(bytes.asSlice(0, picture.getNumBytes())));
            return picture;
        }
    }

    /** Writes a vector, or a picture: as it is to TIFF and NumPy files, and else in 8 bits. */
    static void write(Data result, Path file) throws BadFileException {
        switch (result) {
            case Buffer vector -> Vectors.write(vector, file);
            case Image picture when isWrittenAsItIs(picture, file) -> Images.write(picture, file);
            case Image picture -> {
                try (Device cpu = Device.open("cpu")) {
                    Images.write(
                            Colours.convert(picture, Format.GREY8, Scaling.KEEP_WHITE)
                                    .run(cpu),
                            file);
                }
            }
        }
    }

    /** Longs are the halves of {@link Int128}s, of which 8 bits would keep nothing. */
    private static boolean isWrittenAsItIs(Image picture, Path file) {
        return picture.format().component() == Component.INT64
                || file.toString().matches("(?i).*\\.(tiff?|npy)");
    }
}
