package dev.texel.io.npy;

import dev.texel.data.Header;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.WritableFormat;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** NumPy's {@code .npy}: any image. */
public final class NpyFormat implements WritableFormat {
    @Override
    public String name() {
        return ".npy";
    }

    @Override
    public List<String> extensions() {
        return List.of("npy");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith(NpyHeader.MAGIC);
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return AnnotatedImage.of(NpyImages.read(input)).decoder(input);
    }

    @Override
    public boolean holds(String extension, Header header) {
        return true;
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        return Set.of();
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        AnnotatedImage.lend(payload, output, picture -> NpyImages.write(picture.image(), output));
    }
}
