package dev.texel.io.tiff;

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

/** TIFF and BigTIFF: any image. */
public final class TiffFormat implements WritableFormat {
    @Override
    public String name() {
        return "TIFF";
    }

    @Override
    public List<String> extensions() {
        return List.of("tif", "tiff");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith("II*\0", "MM\0*", "II+\0", "MM\0+");
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return TiffReader.read(input).decoder(input);
    }

    @Override
    public boolean holds(String extension, Header header) {
        return true;
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        return Set.of(HeaderPart.PROFILE, HeaderPart.ALPHA);
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        AnnotatedImage.lend(payload, output, picture -> TiffWriter.write(picture, output));
    }
}
