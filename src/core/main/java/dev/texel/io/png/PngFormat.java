package dev.texel.io.png;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.util.List;

/** PNG: one slice of uint8 or uint16. */
public final class PngFormat implements FileFormat {
    @Override
    public List<String> extensions() {
        return List.of("png");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith(PngChunk.SIGNATURE);
    }

    @Override
    public AnnotatedImage read(InputFile input) throws IOException {
        return PngReader.read(input);
    }

    @Override
    public boolean holds(String extension, Format format, Size size) {
        return size.depth() == 1
                && (format.component() == Component.UINT8 || format.component() == Component.UINT16)
                && (long) size.width() * format.pixelBytes() <= InputFile.MAX_ROW_BYTES;
    }

    @Override
    public boolean holdsProfile() {
        return true;
    }

    @Override
    public void write(AnnotatedImage picture, OutputFile output) throws IOException {
        PngWriter.write(picture, output);
    }
}
