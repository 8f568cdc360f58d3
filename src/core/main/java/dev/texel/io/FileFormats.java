package dev.texel.io;

import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.io.jpeg.JpegFormat;
import dev.texel.io.npy.NpyFormat;
import dev.texel.io.png.PngFormat;
import dev.texel.io.pnm.PnmFormat;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import dev.texel.io.tiff.TiffFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Chooses among the kinds of image file: by its contents for an input, and by its name for an output. */
final class FileFormats {
    private static final List<FileFormat> ALL =
            List.of(new PngFormat(), new JpegFormat(), new PnmFormat(), new TiffFormat(), new NpyFormat());

    private FileFormats() {}

    static List<String> extensions() {
        return ALL.stream().flatMap(kind -> kind.extensions().stream()).toList();
    }

    static FileFormat of(InputFile input) throws IOException {
        for (FileFormat kind : ALL) {
            if (kind.recognizes(input)) {
                return kind;
            }
        }
        boolean pnmInUtf16 = input.startsWith("\377\376P\0", "\376\377\0P", "P\0", "\0P");
        String fix = pnmInUtf16 ? ": PNM text must be saved as ASCII or UTF-8" : "";
        throw input.bad("the contents are not PNG, JPEG, PNM, TIFF or .npy" + fix);
    }

    /** Returns the kind that a name asks for, or throws if that cannot hold the image. */
    static FileFormat toHold(Path file, Format format, Size size) throws BadFileException {
        String extension = FileAccess.extension(file);
        for (FileFormat kind : ALL) {
            if (kind.extensions().contains(extension)) {
                if (kind.holds(extension, format, size)) {
                    return kind;
                }
                throw new BadFileException(
                        file,
                        "a .%s file cannot hold %s of %s: write %s instead"
                                .formatted(extension, size, format, alternatives(format, size)));
            }
        }
        throw new BadFileException(
                file, "the name must end in a kind of image file: ." + String.join(", .", extensions()));
    }

    private static String alternatives(Format format, Size size) {
        return ALL.stream()
                .filter(kind -> kind.holds(kind.extensions().getFirst(), format, size))
                .map(kind -> "." + kind.extensions().getFirst())
                .collect(Collectors.joining(" or "));
    }
}
