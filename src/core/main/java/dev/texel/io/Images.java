package dev.texel.io;

import dev.texel.data.Alpha;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.device.Device;
import dev.texel.io.spi.FileSettings;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Operation;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Reads and writes image files. An input's kind comes from its contents, and an output's from its name. An output
 * appears whole or not at all, and what it cannot hold of the header gets a warning.
 *
 * <p>{@code open} gives the stored numbers, and reads only the parts that are needed. {@code read} gives a whole
 * picture in memory, as it is shown.
 *
 * {@snippet :
 * try (Image photo = Images.read(Path.of("photo.jpg"))) {
 *     Images.write(photo, Path.of("photo.png"));
 * }
 * }
 */
public final class Images {
    /** What messages call a file that has no path. */
    private static final Path IN_MEMORY = Path.of("(in memory)");

    private Images() {}

    /** Opens a file, and reads its header. */
    public static ImageFile open(Path file) throws BadFileException {
        return open(file, FileOptions.defaults());
    }

    /** Opens a file, and reads its header. */
    public static ImageFile open(Path file, FileOptions options) throws BadFileException {
        return ImageFile.open(file, options, options.settingsFor(file));
    }

    /** Opens a file that is in memory, which must not change while it is open. */
    public static ImageFile open(byte[] contents, FileOptions options) throws BadFileException {
        return FileAccess.naming(
                IN_MEMORY,
                () -> ImageFile.open(IN_MEMORY, InputFile.of(contents, options.settingsFor(IN_MEMORY)), options));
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

    /** Returns the files of a folder that {@link #openSequence(Path, FileOptions)} reads, in order, and opens none. */
    public static List<Path> slicesIn(Path folder) throws BadFileException {
        return FileAccess.naming(folder, () -> SliceNames.in(folder, _ -> {}).files());
    }

    /** Opens one or more files as one dataset, in the order given. */
    public static ImageFile openSequence(List<Path> files, FileOptions options) throws BadFileException {
        if (files.isEmpty()) {
            throw new IllegalArgumentException("a sequence needs at least one file");
        }
        var names = SliceNames.of(files);
        return FileAccess.naming(files.getFirst(), () -> SliceSequence.open(files.getFirst(), names, options));
    }

    /**
     * Returns a file's pixels as they are shown: upright, with a palette's colours in place of its indices, with 0 as
     * black, and with a PNM's maximum as white.
     */
    public static Image read(Path file) throws BadFileException {
        return readPicture(file).image();
    }

    /** Returns the pixels of a file that is in memory, as {@link #read(Path)} does. */
    public static Image read(byte[] contents) throws BadFileException {
        try (ImageFile opened = open(contents, FileOptions.defaults())) {
            return opened.asShown();
        }
    }

    /** Returns the pixels of the file that a stream has up to its end, as {@link #read(Path)} does. It stays open. */
    public static Image read(InputStream stream) throws BadFileException {
        return read(FileAccess.naming(IN_MEMORY, stream::readAllBytes));
    }

    /** Returns a file's pixels, as {@link #read(Path)} does. */
    public static Picture readPicture(Path file) throws BadFileException {
        return readPicture(file, FileOptions.defaults());
    }

    /** Returns a file's pixels, as {@link #read(Path)} does. */
    public static Picture readPicture(Path file, FileOptions options) throws BadFileException {
        try (ImageFile opened = open(file, options)) {
            return Picture.of(opened.asShown());
        }
    }

    /** Writes an image. If its header says nothing of the last of two or four channels, that is marked as straight alpha. */
    public static void write(Image image, Path file) throws BadFileException {
        Picture picture = Picture.of(image);
        boolean unmarked = image.format().channels() % 2 == 0 && picture.alpha() == Alpha.NONE;
        write(unmarked ? picture.withAlpha(Alpha.STRAIGHT) : picture, file);
    }

    /** Writes pixels with their meaning, or throws if the kind of file cannot hold the pixels. */
    public static void write(Picture picture, Path file) throws BadFileException {
        write(picture, file, FileOptions.defaults());
    }

    /** Writes pixels with their meaning, or throws if the kind of file cannot hold the pixels. */
    public static void write(Picture picture, Path file, FileOptions options) throws BadFileException {
        write(picture.image(), file, options);
    }

    /** Writes a dataset. If it is an operation, it is computed on the CPU. */
    public static void write(Source source, Path file, FileOptions options) throws BadFileException {
        write(source, file, ChunkExecutor.onHost(), options);
    }

    /** Computes a dataset on a device, and writes it, by chunks that fit the default budget. */
    public static void write(Source source, Path file, Device device) throws BadFileException {
        write(source, file, ChunkExecutor.on(device), FileOptions.defaults());
    }

    /**
     * Computes a dataset and writes it. The file may be one that the dataset is read from, but a store may not.
     *
     * @return the header of the pixels that were written, which differs where a part of it was worked into them
     * @throws BadFileException before any work, if the kind of file cannot hold the pixels; or if an input fails
     */
    public static Header write(Source source, Path file, ChunkExecutor executor, FileOptions options)
            throws BadFileException {
        Unread.refuseToReplace(file, source.header());
        Optional<StoreFormat> store = StoreFormats.named(file);
        if (store.isPresent()) {
            return FileAccess.naming(
                    file, () -> store.get().write(source, file, executor, options.storeSettings(file)));
        }
        Export export = new Export(source, file);
        FileAccess.write(file, options, output -> export.writeTo(output, executor));
        return export.header();
    }

    /**
     * Computes a dataset, and writes it down a stream, which stays open.
     *
     * @param extension names the kind of file, as in {@code "png"} or {@code "ome.tif"}
     */
    public static void write(
            Source source, OutputStream stream, String extension, ChunkExecutor executor, FileOptions options)
            throws BadFileException {
        Path name = Path.of(IN_MEMORY + "." + extension);
        if (StoreFormats.isStore(name)) {
            throw new BadFileException(name, "this kind is a folder, so it cannot be written to a stream");
        }
        Export export = new Export(source, name);
        FileAccess.naming(name, () -> {
            OutputFile.write(stream, options.settingsFor(name), output -> export.writeTo(output, executor));
            return stream;
        });
    }

    /** Returns a dataset as a file of a kind, such as {@code "png"}. If it is an operation, it is computed on the CPU. */
    public static byte[] toBytes(Source source, String extension) throws BadFileException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        write(source, bytes, extension, ChunkExecutor.onHost(), FileOptions.defaults());
        return bytes.toByteArray();
    }

    /** Throws, before any work is done, if an image of this format and size could not be written here. */
    public static void checkWritable(Path file, Format format, Size size) throws BadFileException {
        if (StoreFormats.named(file).isEmpty()) {
            FileFormats.requireHolds(file, FileFormats.named(file), Header.of(format, size));
        }
        checkWritable(file, FileOptions.defaults());
    }

    /** Throws, before any work is done, if no image at all could be written here. */
    public static void checkWritable(Path file, FileOptions options) throws BadFileException {
        Optional<StoreFormat> store = StoreFormats.named(file);
        if (store.isPresent()) {
            FileAccess.naming(file, () -> {
                store.get().checkWritable(file, options.storeSettings(file));
                return file;
            });
            return;
        }
        FileAccess.checkWritable(file, options);
        FileFormats.Target target = FileFormats.named(file);
        FileAccess.naming(file, () -> {
            FileSettings settings = options.settingsFor(file);
            target.format().checkNeighbours(target.extension(), OutputFile.check(file, settings), settings);
            return file;
        });
    }

    /** Tells whether a file of this name would get a dataset's values as floats, since it cannot hold their calibration. */
    public static boolean appliesCalibration(Path file, Header header) throws BadFileException {
        return isStore(file)
                ? HeaderPart.CALIBRATION.isIn(header)
                : Export.loses(FileFormats.named(file), header, HeaderPart.CALIBRATION);
    }

    /**
     * Returns a dataset's pixels under another header. An image or a file stays one, and so needs no kernel.
     *
     * @throws IllegalArgumentException unless the format, the size and the number of frames are the same
     */
    public static Source withHeader(Source source, Header header) {
        ImageFile.requireFits(header, source);
        return switch (source) {
            case Image image -> image.withHeader(header);
            case ImageFile file -> file.withHeader(header);
            default -> Operation.of(source.toString(), header, chunk -> chunk.pixels(source));
        };
    }

    /** Returns the endings of the kinds of file that can be written, in lower case and without the first dot. */
    public static List<String> extensions() {
        return FileFormats.writtenExtensions();
    }

    /** Returns a name's ending, such as {@code "ome.tif"}, if it is that of a kind of file that can be read. */
    public static Optional<String> extensionOf(Path file) {
        return FileFormats.extensionOf(file).or(() -> StoreFormats.extensionOf(file));
    }

    /** Tells whether a path is one dataset rather than a folder of them, by its ending or by its contents. */
    public static boolean isStore(Path path) {
        return StoreFormats.isStore(path);
    }
}
