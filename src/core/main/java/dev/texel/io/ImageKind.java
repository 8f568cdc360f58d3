package dev.texel.io;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Size;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The kinds of image file: how each is recognized, and what it can hold. A kind's classes load at its first use. */
enum ImageKind {
    PNG("png"),
    JPEG("jpg jpeg jpe jfif"),
    PNM("pnm pgm ppm"),
    TIFF("tif tiff"),
    NPY("npy");

    private static final int JPEG_MAX_SIDE = 65_500;

    private final String extensions;

    ImageKind(String extensions) {
        this.extensions = extensions;
    }

    private List<String> extensions() {
        return List.of(extensions.split(" "));
    }

    static List<String> allExtensions() {
        return Arrays.stream(values())
                .flatMap(kind -> kind.extensions().stream())
                .toList();
    }

    static ImageKind of(Input input) throws IOException {
        if (input.startsWith(PngChunk.SIGNATURE)) {
            return PNG;
        } else if (input.startsWith("\377\330\377")) {
            return JPEG;
        } else if (input.startsWith("II*\0", "MM\0*", "II+\0", "MM\0+")) {
            return TIFF;
        } else if (input.startsWith(NpyHeader.MAGIC)) {
            return NPY;
        } else if (PnmReader.recognizes(input)) {
            return PNM;
        }
        throw input.bad("the contents are not PNG, JPEG, PNM, TIFF or .npy");
    }

    /** Returns the kind that a name asks for, or throws if that cannot hold the image. */
    static ImageKind toHold(Path file, Format format, Size size) throws BadFileException {
        String extension = Output.extension(file);
        for (ImageKind kind : values()) {
            if (kind.extensions().contains(extension)) {
                if (kind.holds(format, size) && !(extension.equals("pgm") && format.channels() > 1)) {
                    return kind;
                }
                throw new BadFileException(
                        file,
                        "a .%s file cannot hold %s of %s: write %s instead"
                                .formatted(extension, size, format, alternatives(format, size)));
            }
        }
        throw new BadFileException(
                file, "the name must end in a kind of image file: ." + String.join(", .", allExtensions()));
    }

    private static String alternatives(Format format, Size size) {
        return Arrays.stream(values())
                .filter(kind -> kind.holds(format, size))
                .map(kind -> "." + kind.extensions().getFirst())
                .collect(Collectors.joining(" or "));
    }

    private boolean holds(Format format, Size size) {
        boolean bytes = format.component() == Component.UINT8;
        boolean plain = size.depth() == 1 && (bytes || format.component() == Component.UINT16);
        boolean opaque = format.channels() % 2 == 1;
        boolean shortRows = (long) size.width() * format.pixelBytes() <= Input.MAX_ROW_BYTES;
        return switch (this) {
            case PNG -> plain && shortRows;
            case JPEG ->
                plain
                        && bytes
                        && opaque
                        && Math.max(size.width(), size.height()) <= JPEG_MAX_SIDE
                        && size.count() <= RasterBridge.MAX_PIXELS;
            case PNM -> plain && opaque;
            case TIFF, NPY -> true;
        };
    }

    Picture read(Input input) throws IOException {
        return switch (this) {
            case PNG -> PngReader.read(input);
            case JPEG -> JpegReader.read(input);
            case PNM -> Picture.of(PnmReader.read(input));
            case TIFF -> TiffReader.read(input);
            case NPY -> Picture.of(NpyImages.read(input));
        };
    }

    void write(Picture given, Output output) throws IOException {
        Picture picture = given;
        if ((this == PNM || this == NPY) && picture.profile().isPresent()) {
            output.warn("the colour profile is left out: PNG, JPEG and TIFF would keep it");
        } else if (picture.hasProfileOfOtherColours()) {
            output.warn("the colour profile is left out: it is not for pixels of "
                    + picture.image().format());
            picture = picture.withoutProfile();
        }
        switch (this) {
            case PNG -> PngWriter.write(picture, output);
            case JPEG -> JpegWriter.write(picture, output);
            case PNM -> PnmWriter.write(picture.image(), output);
            case TIFF -> TiffWriter.write(picture, output);
            case NPY -> NpyImages.write(picture.image(), output);
        }
    }
}
