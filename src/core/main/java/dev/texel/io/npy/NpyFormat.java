package dev.texel.io.npy;

import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.util.List;

/** NumPy's {@code .npy}: any image. */
public final class NpyFormat implements FileFormat {
    @Override
    public List<String> extensions() {
        return List.of("npy");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith(NpyHeader.MAGIC);
    }

    @Override
    public AnnotatedImage read(InputFile input) throws IOException {
        return AnnotatedImage.of(NpyImages.read(input));
    }

    @Override
    public boolean holds(String extension, Format format, Size size) {
        return true;
    }

    @Override
    public boolean holdsProfile() {
        return false;
    }

    @Override
    public void write(AnnotatedImage picture, OutputFile output) throws IOException {
        NpyImages.write(picture.image(), output);
    }
}
