package dev.texel.io.pnm;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Size;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.FileFormat;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.util.List;

/** PBM, PGM and PPM: one slice of uint8 or uint16, grey or RGB. */
public final class PnmFormat implements FileFormat {
    @Override
    public List<String> extensions() {
        return List.of("pnm", "pgm", "ppm");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return PnmReader.recognizes(input);
    }

    @Override
    public AnnotatedImage read(InputFile input) throws IOException {
        return AnnotatedImage.of(PnmReader.read(input));
    }

    @Override
    public boolean holds(String extension, Format format, Size size) {
        return size.depth() == 1
                && (format.component() == Component.UINT8 || format.component() == Component.UINT16)
                && (format.channels() == 1 || (format.channels() == 3 && !extension.equals("pgm")));
    }

    @Override
    public boolean holdsProfile() {
        return false;
    }

    @Override
    public void write(AnnotatedImage picture, OutputFile output) throws IOException {
        PnmWriter.write(picture.image(), output);
    }
}
