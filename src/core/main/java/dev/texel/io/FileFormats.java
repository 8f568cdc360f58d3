package dev.texel.io;

import dev.texel.data.Header;
import dev.texel.io.bmp.BmpFormat;
import dev.texel.io.gif.GifFormat;
import dev.texel.io.jpeg.JpegFormat;
import dev.texel.io.nifti.NiftiFormat;
import dev.texel.io.npy.NpyFormat;
import dev.texel.io.nrrd.NrrdFormat;
import dev.texel.io.png.PngFormat;
import dev.texel.io.pnm.PnmFormat;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.WritableFormat;
import dev.texel.io.tiff.TiffFormat;
import dev.texel.io.webp.WebpFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses among the kinds of image file: by its contents for an input, and by its name for an output. */
final class FileFormats {
    private static final List<FileFormat> ALL = List.of(
            new PngFormat(),
            new JpegFormat(),
            new PnmFormat(),
            new BmpFormat(),
            new GifFormat(),
            new WebpFormat(),
            new TiffFormat(),
            new NpyFormat(),
            new NiftiFormat(),
            new NrrdFormat());

    /** A kind of file, under one of its endings. */
    record Target(WritableFormat format, String extension) {}

    private FileFormats() {}

    static List<String> extensions() {
        return ALL.stream().flatMap(kind -> kind.extensions().stream()).toList();
    }

    static List<String> writtenExtensions() {
        return Stream.concat(targets().map(Target::extension), StoreFormats.extensions().stream())
                .toList();
    }

    /** Returns the longest ending of a name that stands for a kind of file: {@code ome.tif} rather than {@code tif}. */
    static Optional<String> extensionOf(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return extensions().stream()
                .filter(ending -> name.endsWith("." + ending))
                .max(Comparator.comparingInt(String::length));
    }

    static FileFormat of(InputFile input) throws IOException {
        for (FileFormat kind : ALL) {
            if (kind.recognizes(input)) {
                return kind;
            }
        }
        boolean pnmInUtf16 = input.startsWith("\377\376P\0", "\376\377\0P", "P\0", "\0P");
        String fix = pnmInUtf16 ? ": PNM text must be saved as ASCII or UTF-8" : "";
        List<String> names = ALL.stream().map(FileFormat::name).toList();
        throw input.bad("the contents are not %s or %s%s"
                .formatted(String.join(", ", names.subList(0, names.size() - 1)), names.getLast(), fix));
    }

    /** Returns the kind that a name asks for. */
    static Target named(Path file) throws BadFileException {
        String extension = extensionOf(file).orElse("");
        return targets()
                .filter(target -> target.extension().equals(extension))
                .findFirst()
                .orElseThrow(() -> new BadFileException(
                        file,
                        "the name must end in a kind of image file that can be written: ."
                                + String.join(", .", writtenExtensions())));
    }

    /** Throws, with the kinds that can, if this one cannot hold a dataset. */
    static void requireHolds(Path file, Target target, Header header) throws BadFileException {
        if (!target.format().holds(target.extension(), header)) {
            String frames = header.frames() == 1 ? "" : " in %,d frames (%s)".formatted(header.frames(), header.axes());
            String fix = header.frames() > 1 || header.size().depth() > 1
                    ? ", or first crop or project it to one picture"
                    : ", or first convert its type and channels";
            throw new BadFileException(
                    file,
                    "a .%s file cannot hold %s of %s%s: write %s instead%s"
                            .formatted(
                                    target.extension(),
                                    header.size(),
                                    header.format(),
                                    frames,
                                    alternatives(header),
                                    fix));
        }
    }

    private static String alternatives(Header header) {
        return writable()
                .flatMap(kind -> kind.writtenExtensions().stream()
                        .filter(ending -> kind.holds(ending, header))
                        .limit(1))
                .map(ending -> "." + ending)
                .collect(Collectors.joining(" or "));
    }

    private static Stream<WritableFormat> writable() {
        return ALL.stream().filter(WritableFormat.class::isInstance).map(WritableFormat.class::cast);
    }

    private static Stream<Target> targets() {
        return writable().flatMap(kind -> kind.writtenExtensions().stream().map(ending -> new Target(kind, ending)));
    }
}
