package dev.texel.io.bmp;

import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.util.List;

/** BMP, which is only read. */
public final class BmpFormat implements FileFormat {
    @Override
    public String name() {
        return "BMP";
    }

    @Override
    public boolean isForViewing() {
        return true;
    }

    @Override
    public List<String> extensions() {
        return List.of("bmp");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return BmpReader.recognizes(input);
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return new BmpReader(input).decoder();
    }
}
