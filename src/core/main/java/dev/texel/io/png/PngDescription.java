package dev.texel.io.png;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Palette;
import dev.texel.io.spi.BytePalettes;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.PixelDensity;
import dev.texel.io.spi.Xmp;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;

/** Writes a header as the chunks that come before a PNG's pixels. */
final class PngDescription {
    private static final int MAX_METADATA_BYTES = 1 << 24;

    private PngDescription() {}

    /** Returns the header's palette, if a PNG with it would show the same picture. */
    static Optional<Palette> palette(Header header) {
        boolean fits = header.format().equals(Format.GREY8)
                && Stream.of(HeaderPart.WHITE, HeaderPart.INVERSION, HeaderPart.CALIBRATION)
                        .noneMatch(part -> part.isIn(header));
        return header.palettes().stream().findFirst().filter(_ -> fits);
    }

    static Optional<PixelDensity> density(Header header) {
        return PixelDensity.of(header).flatMap(it -> it.per(PixelDensity.METRE).whole(Integer.MAX_VALUE));
    }

    static void write(Header header, PackedPixels pixels, OutputFile output) throws IOException {
        Optional<Palette> palette = palette(header);
        layout(header, palette.isPresent()).writeTo(output);
        for (Metadata entry : header.metadata()) {
            for (PngChunk chunk : entry instanceof PngNote note ? note.chunks() : List.<PngChunk>of()) {
                chunk.writeTo(output);
            }
        }
        if (header.profile().isPresent()) {
            profile(header.profile().get()).writeTo(output);
        }
        if (palette.isPresent()) {
            writePalette(BytePalettes.argb(palette.get(), 0xff), pixels, output);
        }
        Optional<PixelDensity> density = density(header);
        if (density.isPresent()) {
            ByteBuffer data = ByteBuffer.allocate(9)
                    .putInt((int) density.get().x())
                    .putInt((int) density.get().y());
            new PngChunk(
                            "pHYs",
                            data.put((byte) (density.get().isRatio() ? 0 : 1)).array())
                    .writeTo(output);
        }
        writeTags(header, output);
    }

    private static PngChunk layout(Header header, boolean indexed) {
        Format format = header.format();
        int colourType = indexed ? PngReader.PALETTE : List.of(0, 4, 2, 6).get(format.channels() - 1);
        ByteBuffer data = ByteBuffer.allocate(13)
                .putInt(header.size().width())
                .putInt(header.size().height());
        data.put((byte) (8 * format.component().bytes())).put((byte) colourType);
        return new PngChunk("IHDR", data.array());
    }

    private static PngChunk profile(byte[] icc) throws IOException {
        var data = new ByteArrayOutputStream();
        data.write("ICC profile\0\0".getBytes(ISO_8859_1));
        try (var deflated = new DeflaterOutputStream(data)) {
            deflated.write(icc);
        }
        return new PngChunk("iCCP", data.toByteArray());
    }

    /** An index past the palette would make the file invalid, so the palette grows by black to meet it. */
    private static void writePalette(int[] argb, PackedPixels pixels, OutputFile output) throws IOException {
        int length = argb.length;
        for (long i = 0, count = pixels.count(); i < count && length < 256; i++) {
            length = Math.max(length, (pixels.memory().get(JAVA_BYTE, i) & 0xff) + 1);
        }
        ByteBuffer colours = ByteBuffer.allocate(3 * length);
        byte[] opacities = new byte[argb.length];
        int translucent = 0;
        for (int i = 0; i < argb.length; i++) {
            colours.put((byte) (argb[i] >> 16)).putShort((short) argb[i]);
            opacities[i] = (byte) (argb[i] >> 24);
            translucent = opacities[i] == -1 ? translucent : i + 1;
        }
        new PngChunk("PLTE", colours.array()).writeTo(output);
        if (translucent > 0) {
            PngChunk.write("tRNS", opacities, translucent, output);
        }
    }

    private static void writeTags(Header header, OutputFile output) throws IOException {
        Optional<byte[]> exif = header.metadata(Exif.class).isPresent()
                ? Exif.block(header, MAX_METADATA_BYTES, output)
                : Optional.empty();
        if (exif.isPresent()) {
            new PngChunk("eXIf", exif.get()).writeTo(output);
        }
        Optional<byte[]> xmp = Xmp.packet(header, MAX_METADATA_BYTES, output);
        if (xmp.isPresent()) {
            String text = PngChunks.XMP + "\0\0\0\0\0" + new String(xmp.get(), ISO_8859_1);
            new PngChunk("iTXt", text.getBytes(ISO_8859_1)).writeTo(output);
        }
    }
}
