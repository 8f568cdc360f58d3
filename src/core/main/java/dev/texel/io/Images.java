package dev.texel.io;

import dev.texel.data.Alpha;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.OutputFile;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads and writes PNG, JPEG, PNM, TIFF and {@code .npy}. An input's kind comes from its contents, and an output's
 * from its name. Values keep their type, and are never converted for gamma. An output appears whole or not at all.
 *
 * {@snippet :
 * try (Image photo = Images.read(Path.of("photo.jpg"))) {
 *     Images.write(photo, Path.of("photo.png"));
 * }
 * }
 */
public final class Images {
    private Images() {}

    /** Returns a file's pixels, turned upright. */
    public static Image read(Path file) throws BadFileException {
        return readPicture(file).image();
    }

    /** Returns a file's pixels, turned upright, with their meaning. */
    public static Picture readPicture(Path file) throws BadFileException {
        return readPicture(file, FileOptions.defaults());
    }

    /** Returns a file's pixels, turned upright, with their meaning. */
    public static Picture readPicture(Path file, FileOptions options) throws BadFileException {
        return new Picture(
                FileAccess.read(file, options, input -> FileFormats.of(input).read(input)));
    }

    /** Writes pixels. The last of two or four channels is marked as straight alpha. */
    public static void write(Image image, Path file) throws BadFileException {
        write(new Picture(image, Alpha.STRAIGHT, null, List.of()), file);
    }

    /** Writes pixels with their meaning, or throws if the kind of file cannot hold the pixels. */
    public static void write(Picture picture, Path file) throws BadFileException {
        write(picture, file, FileOptions.defaults());
    }

    /** Writes pixels with their meaning, or throws if the kind of file cannot hold the pixels. */
    public static void write(Picture picture, Path file, FileOptions options) throws BadFileException {
        FileFormat kind = FileFormats.toHold(
                file, picture.image().format(), picture.image().size());
        FileAccess.write(
                file,
                options,
                output -> kind.write(withWritableProfile(picture, kind, output).annotated(), output));
    }

    /** Leaves out, with a warning, a profile that the file cannot hold or that does not suit the pixels. */
    private static Picture withWritableProfile(Picture picture, FileFormat kind, OutputFile output) {
        if (!kind.holdsProfile() && picture.profile().isPresent()) {
            output.warn("the colour profile is left out: PNG, JPEG and TIFF would keep it");
        } else if (picture.hasProfileOfOtherColours()) {
            output.warn("the colour profile is left out: it is not for pixels of "
                    + picture.image().format());
        } else {
            return picture;
        }
        return picture.withoutProfile();
    }

    /** Throws, before any work is done, if an image of this format and size could not be written here. */
    public static void checkWritable(Path file, Format format, Size size) throws BadFileException {
        FileFormats.toHold(file, format, size);
        FileAccess.checkWritable(file);
    }

    /** Returns the endings that name a kind of image file, in lower case and without the dot. */
    public static List<String> extensions() {
        return FileFormats.extensions();
    }
}
