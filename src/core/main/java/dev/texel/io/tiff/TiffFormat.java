package dev.texel.io.tiff;

import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.util.List;

/** TIFF and BigTIFF: any image. */
public final class TiffFormat implements FileFormat {
    @Override
    public List<String> extensions() {
        return List.of("tif", "tiff");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith("II*\0", "MM\0*", "II+\0", "MM\0+");
    }

    @Override
    public AnnotatedImage read(InputFile input) throws IOException {
        return TiffReader.read(input);
    }

    @Override
    public boolean holds(String extension, Format format, Size size) {
        return true;
    }

    @Override
    public boolean holdsProfile() {
        return true;
    }

    @Override
    public void write(AnnotatedImage picture, OutputFile output) throws IOException {
        TiffWriter.write(picture, output);
    }
}
