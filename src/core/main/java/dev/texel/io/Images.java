package dev.texel.io;

import dev.texel.data.Alpha;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.spi.InputFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads and writes image files.
 *
 * {@snippet :
 * try (Image photo = Images.read(Path.of("photo.jpg"))) {
 *     Images.write(photo, Path.of("photo.png"));
 * }
 * }
 */
public final class Images {
    private Images() {}

    /** Opens a file, and reads its header. */
    public static ImageFile open(Path file) throws BadFileException {
        return open(file, FileOptions.defaults());
    }

    /** Opens a file, and reads its header. */
    public static ImageFile open(Path file, FileOptions options) throws BadFileException {
        return FileAccess.naming(file, () -> ImageFile.open(file, InputFile.open(file, options.settingsFor(file))));
    }

    /**
     * Opens a folder's numbered files as one dataset, in the order of their numbers. Pictures become the slices of a
     * volume, and volumes its time points, unless {@link FileOptions#withAxes} says otherwise.
     */
    public static ImageFile openSequence(Path folder, FileOptions options) throws BadFileException {
        return FileAccess.naming(
                folder,
                () -> SliceSequence.open(
                        folder,
                        SliceNames.in(folder, options.settingsFor(folder).warnings()),
                        options));
    }

    /** Opens one or more files as one dataset, in the order given. */
    public static ImageFile openSequence(List<Path> files, FileOptions options) throws BadFileException {
        if (files.isEmpty()) {
            throw new IllegalArgumentException("a sequence needs at least one file");
        }
        var names = new SliceNames(List.copyOf(files), List.of(files.size()));
        return FileAccess.naming(files.getFirst(), () -> SliceSequence.open(files.getFirst(), names, options));
    }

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
        try (ImageFile opened = open(file, options)) {
            Header header = opened.header();
            FileAccess.naming(file, () -> {
                opened.input()
                        .requireWithinLimit(
                                header.size() + " of " + header.format(),
                                (double) header.size().count()
                                        * header.frames()
                                        * header.format().pixelBytes());
                return header;
            });
            Image image = Image.of(header);
            for (int frame = 0; frame < header.frames(); frame++) {
                try (Image part = Image.of(header.format(), header.size())) {
                    opened.read(frame, Region.of(header.size()), part);
                    image.write(frame, Region.of(header.size()), part);
                }
            }
            return Picture.of(image);
        } catch (UncheckedIOException e) {
            throw BadFileException.of(file, java.util.Objects.requireNonNull(e.getCause()));
        }
    }

    /** Writes pixels. The last of two or four channels is marked as straight alpha. */
    public static void write(Image image, Path file) throws BadFileException {
        Picture picture = Picture.of(image);
        write(
                image.format().channels() % 2 == 0 && picture.alpha() == Alpha.NONE
                        ? picture.withAlpha(Alpha.STRAIGHT)
                        : picture,
                file);
    }

    /** Writes pixels with their meaning, or throws if the kind of file cannot hold the pixels. */
    public static void write(Picture picture, Path file) throws BadFileException {
        write(picture, file, FileOptions.defaults());
    }

    /** Writes pixels with their meaning, or throws if the kind of file cannot hold the pixels. */
    public static void write(Picture picture, Path file, FileOptions options) throws BadFileException {
        write(picture.image(), file, options);
    }

    /** Writes a dataset, or throws if the kind of file cannot hold its pixels. */
    public static void write(Source source, Path file, FileOptions options) throws BadFileException {
        FileAccess.write(file, options, Export.of(source, file)::writeTo);
    }

    /** Throws, before any work is done, if an image of this format and size could not be written here. */
    public static void checkWritable(Path file, Format format, Size size) throws BadFileException {
        FileFormats.requireHolds(file, FileFormats.named(file), Header.of(format, size));
        FileAccess.checkWritable(file);
    }

    /** Returns the endings that name a kind of image file, in lower case and without the dot. */
    public static List<String> extensions() {
        return FileFormats.writtenExtensions();
    }
}
