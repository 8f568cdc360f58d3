package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.WritableFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** TIFF and BigTIFF, with the descriptions of ImageJ, OME, tifffile and MetaMorph. */
public final class TiffFormat implements WritableFormat {
    /** Within this many bytes, a companion file has come to its root element. */
    private static final int PROLOGUE_BYTES = 4096;

    @Override
    public String name() {
        return "TIFF";
    }

    @Override
    public List<String> extensions() {
        return List.of("tif", "tiff", "ome.tif", "ome.tiff", "stk");
    }

    @Override
    public List<String> writtenExtensions() {
        return List.of("tif", "tiff", "ome.tif", "ome.tiff");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return TiffDirectory.isTiff(input)
                || OmeXml.isIn(input.head(PROLOGUE_BYTES).getBytes(ISO_8859_1));
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        byte[] description = OmeReader.xmlOf(input);
        if (!TiffDirectory.isTiff(input)) {
            return OmeReader.open(input, description)
                    .orElseThrow(() -> input.bad("its OME-XML names no TIFF file that has its pixels"));
        }
        Optional<Decoder> ome = OmeXml.isIn(description) ? openOme(input, description) : Optional.empty();
        return ome.isPresent() ? ome.get() : TiffReader.open(TiffDirectory.first(input));
    }

    /** Without their XML, pages of several channels would pass for slices, so the user must say what they are. */
    private static Optional<Decoder> openOme(InputFile input, byte[] xml) throws IOException {
        try {
            Optional<Decoder> decoder = OmeReader.open(input, xml);
            if (decoder.isEmpty()) {
                input.warn("its OME-XML does not describe its pages, so they are read without it");
            }
            return decoder;
        } catch (FileRefusedException e) {
            if (input.settings().axes().isEmpty()) {
                throw input.bad(e.getMessage() + " (with --axes, its own pages are read without the OME-XML)")
                        .because(e);
            }
            input.leaveUnread("its own pages are read without the OME-XML, since " + e.getMessage());
            return Optional.empty();
        }
    }

    @Override
    public boolean holds(String extension, Header header) {
        return TiffDialect.of(extension, header) != TiffDialect.OME || OmeWriter.holds(header);
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        TiffDialect dialect = TiffDialect.of(extension, header);
        return Arrays.stream(HeaderPart.values())
                .filter(part -> dialect.keeps(part, header))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean keeps(String extension, Header header, Metadata entry) {
        return TiffDialect.of(extension, header).keeps(entry);
    }

    @Override
    public boolean hasPalettes() {
        return true;
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        new TiffWriter(TiffDialect.of(extension, payload.header()), payload, output, TiffDialect.CLASSIC_LIMIT).write();
    }
}
