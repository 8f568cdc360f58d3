package dev.texel.io;

import dev.texel.data.Alpha;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.FileSettings;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Colours;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * An open file, of which only the header has been read. It gives the stored numbers, and its header their meaning.
 *
 * {@snippet :
 * try (ImageFile stack = Images.open(Path.of("embryo.ome.tif"))) {
 *     int channels = stack.header().length(Dimension.CHANNEL);
 * }
 * }
 */
public final class ImageFile implements Source, AutoCloseable {
    private final Path name;
    private final InputFile input;
    private final FileFormat format;
    private final Decoder decoder;
    private final Header header;

    private ImageFile(Path name, InputFile input, FileFormat format, Decoder decoder, Header header) {
        this.name = name;
        this.input = input;
        this.format = format;
        this.decoder = decoder;
        this.header = header;
    }

    /** Opens a file or a store, with the options' settings as they were adapted to it. */
    static ImageFile open(Path path, FileOptions options, FileSettings settings) throws BadFileException {
        Optional<StoreFormat> kind = StoreFormats.of(path);
        return FileAccess.naming(
                path,
                () -> kind.isPresent()
                        ? open(
                                path,
                                InputFile.ofFolder(path, settings),
                                _ -> new StoreFormats.AsFile(kind.get(), options.storeSettings(settings)))
                        : open(path, InputFile.open(path, settings), options));
    }

    static ImageFile open(Path name, InputFile file, FileOptions options) throws IOException {
        return open(name, file, input -> {
            if (options.storeSettings(name).level() > 0) {
                throw input.bad(
                        "only a store's smaller levels can be read, and this is a file: leave out --level or FileOptions.withLevel");
            }
            return FileFormats.of(input);
        });
    }

    /** Reads the header. The input is closed with the result, or at once after a failure. */
    private static ImageFile open(Path name, InputFile input, InputFile.Reader<FileFormat> kind) throws IOException {
        try {
            FileFormat format = kind.read(input);
            Decoder own = format.open(input);
            Optional<String> axes = input.takeAxes();
            Decoder decoder = axes.isPresent() ? Relabelled.of(own, axes.get(), input) : own;
            return new ImageFile(name, input, format, decoder, Unread.noted(decoder.header(), input));
        } catch (IOException | RuntimeException | Error e) {
            IOUtils.closeQuietly(input);
            throw e;
        }
    }

    /** Returns the name of the kind of file, such as "TIFF". */
    public String kind() {
        return format.name();
    }

    @Override
    public Header header() {
        return header;
    }

    /**
     * Returns the same file under another header, for what the file does not say or has wrong. Closing either closes
     * both.
     *
     * @throws IllegalArgumentException unless the format, the size and the number of frames are the same
     */
    public ImageFile withHeader(Header other) {
        requireFits(other, this);
        return new ImageFile(name, input, format, decoder, other);
    }

    static void requireFits(Header other, Source source) {
        Header own = source.header();
        if (!other.format().equals(own.format())
                || !other.size().equals(own.size())
                || other.frames() != own.frames()) {
            throw new IllegalArgumentException("a header of %s does not fit %s".formatted(other, source));
        }
    }

    /** A failure's cause is a {@link BadFileException}. */
    @Override
    public void read(int frame, Region region, Image target) {
        Objects.checkIndex(frame, header.frames());
        if (!region.isWithin(header.size())) {
            throw new IndexOutOfBoundsException("a part of %s does not fit in %s".formatted(region, header.size()));
        }
        if (!target.format().equals(header.format())
                || !Region.at(region.x(), region.y(), region.z(), target.size()).equals(region)) {
            throw new IllegalArgumentException("%s cannot take %s of %s".formatted(target, region, header.format()));
        }
        try {
            PackedPixels.lend(target::overwrite, header.format(), pixels -> read(frame, region, pixels));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    void read(int frame, Region region, PackedPixels target) throws BadFileException {
        FileAccess.naming(name, () -> {
            decoder.read(frame, region, target);
            return target;
        });
    }

    @Override
    public Size blockSize() {
        return decoder.blockSize();
    }

    /**
     * Returns facts about how a store is laid out, such as its levels and chunks, for people to read. The values are
     * strings, numbers and lists of those. A file has none.
     */
    public Map<String, Object> storage() {
        return decoder.storage();
    }

    /**
     * Returns, for a sequence of numbered files, the first file after each jump in their numbers. Some may be missing
     * before it, and the dataset has closed that gap. Anything but a sequence has none.
     */
    public List<Path> filesAfterGaps() {
        return decoder instanceof SliceSequence sequence ? sequence.afterGaps() : List.of();
    }

    /** Returns a dataset of files of this kind, which is closed with this one. */
    ImageFile as(Path datasetName, Decoder dataset) {
        return new ImageFile(datasetName, input, format, dataset, dataset.header());
    }

    Path name() {
        return name;
    }

    /**
     * Throws if writing a result to a path would lose some of this dataset's pages, frames or colour channels: those
     * that the result lacks, those that were not read, down to previews, or those in one of its
     * {@linkplain #otherFiles() other files}. Writing by itself refuses only to lose whole pictures that were not read.
     * This may have been closed.
     */
    public void checkReplaceableBy(Path output, Header result) throws BadFileException {
        Unread.refuseToReplace(output, header);
        if (input.path().filter(own -> Unread.isSameFile(own, output)).isPresent()) {
            if (input.passedOver().isPresent()) {
                throw Unread.refusal(output, input.passedOver().get());
            }
            if (result.frames() < header.frames()
                    || result.size().depth() < header.size().depth()) {
                throw Unread.refusal(output, "it has %s, and the result %s".formatted(planes(header), planes(result)));
            }
            // What is read as a pixel's colours may be slices or stains: many files do not say.
            if (colours(result) < colours(header)
                    && result.format().channels() < header.format().channels()) {
                throw Unread.refusal(
                        output,
                        "it has %d channels, and the result %d"
                                .formatted(
                                        header.format().channels(),
                                        result.format().channels()));
            }
        } else if (!otherFiles().isEmpty()) {
            for (Path replaced : filesOf(output)) {
                if (otherFiles().stream().anyMatch(part -> Unread.isSameFile(part, replaced))) {
                    throw Unread.refusal(output, "%s is a part of %s".formatted(replaced.getFileName(), name));
                }
            }
        }
    }

    private static int colours(Header header) {
        return header.format().channels() - (header.alpha() == Alpha.NONE ? 0 : 1);
    }

    private static String planes(Header header) {
        int depth = header.size().depth();
        String slices = depth == 1 ? "1 plane" : "%,d planes".formatted(depth);
        return header.frames() == 1 ? slices : "%,d frames of %s".formatted(header.frames(), slices);
    }

    /** An old header's data file is replaced with it, and another header may name that too. */
    private static List<Path> filesOf(Path output) {
        try (ImageFile old = Images.open(output, FileOptions.defaults().withWarnings(_ -> {}))) {
            return Stream.concat(Stream.of(output), old.otherFiles().stream()).toList();
        } catch (BadFileException _) {
            return List.of(output);
        }
    }

    /** Returns the absolute paths of the files that this one names as its parts, such as an OME-TIFF set's. */
    public Set<Path> otherFiles() {
        return input.neighbours();
    }

    /** Returns all of the pixels, as {@link Images#read(Path)} gives them. */
    Image asShown() throws BadFileException {
        Source shown = header.isIndexed() ? Colours.applyPalette(this) : this;
        if (shown.header().isInverted() && !header.format().component().isSigned()) {
            shown = Colours.applyInversion(shown);
        }
        if (format.isForViewing() && HeaderPart.WHITE.isIn(shown.header())) {
            shown = Colours.applyWhite(shown);
        }
        Source source = shown;
        return FileAccess.naming(name, () -> {
            input.requireWithinLimit(source.header());
            return ChunkExecutor.onHost().compute(source);
        });
    }

    InputFile input() {
        return input;
    }

    /** Closing a file that was only read loses nothing, so it does not fail. */
    @Override
    public void close() {
        IOUtils.closeQuietly(input);
    }

    @Override
    public String toString() {
        return name + " (" + header + ")";
    }
}
