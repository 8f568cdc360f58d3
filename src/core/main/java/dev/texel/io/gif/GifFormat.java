package dev.texel.io.gif;

import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.util.List;

/** GIF, which is only read. */
public final class GifFormat implements FileFormat {
    @Override
    public String name() {
        return "GIF";
    }

    @Override
    public boolean isForViewing() {
        return true;
    }

    @Override
    public List<String> extensions() {
        return List.of("gif");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith("GIF87a", "GIF89a");
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return new GifReader(input).decoder();
    }
}
