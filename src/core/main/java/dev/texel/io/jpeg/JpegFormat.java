package dev.texel.io.jpeg;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.RasterBridge;
import java.io.IOException;
import java.util.List;

/** JPEG: one slice of uint8, grey or RGB. */
public final class JpegFormat implements FileFormat {
    private static final int MAX_SIDE = 65_500;

    @Override
    public List<String> extensions() {
        return List.of("jpg", "jpeg", "jpe", "jfif");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith("\377\330\377");
    }

    @Override
    public AnnotatedImage read(InputFile input) throws IOException {
        return JpegReader.read(input);
    }

    @Override
    public boolean holds(String extension, Format format, Size size) {
        return size.depth() == 1
                && format.component() == Component.UINT8
                && format.channels() % 2 == 1
                && Math.max(size.width(), size.height()) <= MAX_SIDE
                && size.count() <= RasterBridge.MAX_PIXELS;
    }

    @Override
    public boolean holdsProfile() {
        return true;
    }

    @Override
    public void write(AnnotatedImage picture, OutputFile output) throws IOException {
        JpegWriter.write(picture, output);
    }
}
