package dev.texel.io.webp;

import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.util.List;

/** WebP, which is only read. */
public final class WebpFormat implements FileFormat {
    @Override
    public String name() {
        return "WebP";
    }

    @Override
    public boolean isForViewing() {
        return true;
    }

    @Override
    public List<String> extensions() {
        return List.of("webp");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith("RIFF") && input.head(12).endsWith("WEBP");
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return new WebpReader(input).decoder();
    }
}
