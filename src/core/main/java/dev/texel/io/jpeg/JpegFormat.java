package dev.texel.io.jpeg;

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
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.WritableFormat;
import dev.texel.io.spi.Xmp;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** JPEG: one slice of uint8, grey or RGB. */
public final class JpegFormat implements WritableFormat {
    private static final int MAX_SIDE = 65_500;

    @Override
    public String name() {
        return "JPEG";
    }

    @Override
    public boolean isForViewing() {
        return true;
    }

    @Override
    public List<String> extensions() {
        return List.of("jpg", "jpeg", "jpe", "jfif");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith("\377\330\377");
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return JpegReader.open(input);
    }

    @Override
    public boolean holds(String extension, Header header) {
        Format format = header.format();
        Size size = header.stackedSize();
        return size.depth() == 1
                && format.component() == Component.UINT8
                && format.channels() % 2 == 1
                && Math.max(size.width(), size.height()) <= MAX_SIDE
                && size.count() <= RasterBridge.MAX_PIXELS;
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        return PixelDensity.expresses(header)
                        && PixelDensity.of(header).stream().allMatch(Exif::holds)
                ? Set.of(HeaderPart.PROFILE, HeaderPart.SPACING)
                : Set.of(HeaderPart.PROFILE);
    }

    @Override
    public boolean keeps(String extension, Header header, Metadata entry) {
        return entry instanceof Exif || entry instanceof Xmp || entry instanceof JpegNote;
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        payload.lendWhole(output, pixels -> JpegWriter.write(payload.header(), pixels, output));
    }
}
