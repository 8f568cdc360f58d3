package dev.texel.io.pnm;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Size;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.WritableFormat;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** PBM, PGM and PPM: one slice of uint8 or uint16, grey or RGB. */
public final class PnmFormat implements WritableFormat {
    @Override
    public String name() {
        return "PNM";
    }

    @Override
    public boolean isForViewing() {
        return true;
    }

    @Override
    public List<String> extensions() {
        return List.of("pnm", "pgm", "ppm");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return PnmReader.recognizes(input);
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return PnmReader.open(input);
    }

    @Override
    public boolean holds(String extension, Header header) {
        Format format = header.format();
        Size size = header.stackedSize();
        return size.depth() == 1
                && (format.component() == Component.UINT8 || format.component() == Component.UINT16)
                && (format.channels() == 1 || (format.channels() == 3 && !extension.equals("pgm")));
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        return PnmWriter.maximum(header) == header.white().orElse(0) ? Set.of(HeaderPart.WHITE) : Set.of();
    }

    @Override
    public boolean keeps(String extension, Header header, Metadata entry) {
        return entry instanceof PnmComments;
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        payload.lendWhole(output, pixels -> PnmWriter.write(payload.header(), pixels, output));
    }
}
