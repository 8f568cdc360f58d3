package dev.texel.io.png;

import dev.texel.data.Alpha;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Size;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.PixelDensity;
import dev.texel.io.spi.WritableFormat;
import dev.texel.io.spi.Xmp;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** PNG: one slice of uint8 or uint16. */
public final class PngFormat implements WritableFormat {
    @Override
    public String name() {
        return "PNG";
    }

    @Override
    public boolean isForViewing() {
        return true;
    }

    @Override
    public List<String> extensions() {
        return List.of("png");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith(PngChunk.SIGNATURE);
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return PngReader.open(input);
    }

    @Override
    public boolean holds(String extension, Header header) {
        Format format = header.format();
        Size size = header.stackedSize();
        return size.depth() == 1
                && (format.component() == Component.UINT8 || format.component() == Component.UINT16)
                && (long) size.width() * format.pixelBytes() <= InputFile.MAX_ROW_BYTES;
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        Set<HeaderPart> kept = EnumSet.of(HeaderPart.PROFILE);
        if (header.alpha() == Alpha.STRAIGHT) {
            kept.add(HeaderPart.ALPHA);
        }
        if (PngDescription.palette(header).isPresent()) {
            kept.add(HeaderPart.PALETTE);
        }
        if (PixelDensity.expresses(header)
                && PixelDensity.of(header).isPresent()
                        == PngDescription.density(header).isPresent()) {
            kept.add(HeaderPart.SPACING);
        }
        return kept;
    }

    @Override
    public boolean keeps(String extension, Header header, Metadata entry) {
        return entry instanceof Exif || entry instanceof Xmp || entry instanceof PngNote;
    }

    @Override
    public boolean hasPalettes() {
        return true;
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        payload.lendWhole(output, pixels -> PngWriter.write(payload.header(), pixels, output));
    }
}
