package dev.texel.io.jpeg;

import static dev.texel.io.jpeg.JpegSegment.APP0;
import static dev.texel.io.jpeg.JpegSegment.APP1;
import static dev.texel.io.jpeg.JpegSegment.APP2;
import static dev.texel.io.jpeg.JpegSegment.JFIF;
import static dev.texel.io.jpeg.JpegSegment.MAX_BYTES;
import static dev.texel.io.jpeg.JpegSegment.PROFILE;
import static dev.texel.io.jpeg.JpegSegment.XMP;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.data.Size;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.PixelDensity;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.StrictImageReader;
import dev.texel.io.spi.Xmp;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes baseline JPEG with the JDK's encoder, and puts the metadata in itself. */
final class JpegWriter {
    private static final int PROFILE_PART = MAX_BYTES - 2 - PROFILE.length();
    private static final int MAX_PROFILE_PARTS = 255;
    private static final int MAX_DENSITY = 0xffff;
    private static final PixelDensity SQUARE = new PixelDensity(1, 1, PixelDensity.RATIO);

    private JpegWriter() {}

    static void write(Header header, PackedPixels pixels, OutputFile output) throws IOException {
        byte[] file = encode(header, pixels, output.settings().jpegQuality());
        output.write(file, 0, 2);
        for (JpegSegment segment : describe(header, output)) {
            segment.writeTo(output);
        }
        int afterJfif = 4 + ByteBuffer.wrap(file).getChar(4);
        output.write(file, afterJfif, file.length - afterJfif);
    }

    private static byte[] encode(Header header, PackedPixels pixels, int quality) throws IOException {
        var encoded = new ByteArrayOutputStream();
        BufferedImage image = RasterBridge.plainImage(new PixelRaster(pixels, header.size()));
        ImageWriter writer = StrictImageReader.ofJdk(ImageIO.getImageWritersByFormatName("jpeg"));
        try (var stream = new MemoryCacheImageOutputStream(encoded)) {
            ImageWriteParam param = writer.getDefaultWriteParam();
            param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            param.setCompressionQuality(quality / 100f);
            ChromaSubsampling chroma = header.metadata(ChromaSubsampling.class).orElse(ChromaSubsampling.USUAL);
            IIOMetadata coding = header.format().channels() == 1 || chroma.equals(ChromaSubsampling.USUAL)
                    ? null
                    : subsampled(writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), param), chroma);
            writer.setOutput(stream);
            writer.write(null, new IIOImage(image, null, coding), param);
        } finally {
            writer.dispose();
        }
        return encoded.toByteArray();
    }

    private static IIOMetadata subsampled(IIOMetadata coding, ChromaSubsampling chroma) throws IOException {
        var tree = (IIOMetadataNode) coding.getAsTree(coding.getNativeMetadataFormatName());
        var luma = (IIOMetadataNode) tree.getElementsByTagName("componentSpec").item(0);
        luma.setAttribute("HsamplingFactor", String.valueOf(chroma.across()));
        luma.setAttribute("VsamplingFactor", String.valueOf(chroma.down()));
        coding.setFromTree(coding.getNativeMetadataFormatName(), tree);
        return coding;
    }

    private static List<JpegSegment> describe(Header header, OutputFile output) throws IOException {
        List<JpegSegment> segments = new ArrayList<>();
        PixelDensity exact = PixelDensity.of(header).orElse(SQUARE);
        PixelDensity whole = rounded(exact);
        segments.add(jfif(whole));
        // JFIF has whole numbers, and EXIF fractions.
        boolean needsFractions = !exact.isRatio() && (whole.metres() != exact.metres() || !whole.isWithin(1e-9, exact));
        if (header.metadata(Exif.class).isPresent() || needsFractions) {
            Exif.block(header, MAX_BYTES - Exif.PREFIX.length(), output)
                    .ifPresent(block -> segments.add(JpegSegment.of(APP1, Exif.PREFIX, block)));
        }
        Xmp.packet(header, MAX_BYTES - XMP.length(), output)
                .ifPresent(packet -> segments.add(JpegSegment.of(APP1, XMP, packet)));
        header.profile().ifPresent(profile -> addProfile(profile, segments, output));
        for (Metadata entry : header.metadata()) {
            segments.addAll(entry instanceof JpegNote note ? note.segments() : List.of());
        }
        return segments;
    }

    private static PixelDensity rounded(PixelDensity exact) {
        if (exact.isRatio()) {
            return exact.whole(MAX_DENSITY).orElse(SQUARE);
        }
        var whole = new PixelDensity(Math.rint(exact.x()), Math.rint(exact.y()), exact.metres());
        return Math.min(whole.x(), whole.y()) >= 1 && Math.max(whole.x(), whole.y()) <= MAX_DENSITY ? whole : SQUARE;
    }

    private static JpegSegment jfif(PixelDensity density) {
        int unit = density.isRatio() ? 0 : density.metres() == PixelDensity.INCH ? 1 : 2;
        ByteBuffer data = ByteBuffer.allocate(9).putShort((short) 0x0102).put((byte) unit);
        data.putShort((short) (int) density.x()).putShort((short) (int) density.y());
        return JpegSegment.of(APP0, JFIF, data.array());
    }

    private static void addProfile(byte[] profile, List<JpegSegment> segments, OutputFile output) {
        int parts = Math.ceilDiv(profile.length, PROFILE_PART);
        if (parts > MAX_PROFILE_PARTS) {
            output.leaveOut("the colour profile, which has %,d bytes".formatted(profile.length));
            return;
        }
        for (int part = 0; part < parts; part++) {
            byte[] bytes = Arrays.copyOfRange(
                    profile, part * PROFILE_PART, Math.min((part + 1) * PROFILE_PART, profile.length));
            segments.add(JpegSegment.of(APP2, PROFILE + (char) (part + 1) + (char) parts, bytes));
        }
    }

    private static final class PixelRaster extends RasterBridge {
        private final PackedPixels pixels;
        private final Raster line;

        PixelRaster(PackedPixels pixels, Size size) {
            super(
                    DataBuffer.TYPE_BYTE,
                    size.width(),
                    size.height(),
                    pixels.format().channels());
            this.pixels = pixels;
            this.line = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, width, 1, numBands, null);
        }

        /** The encoder asks for each row as a child. */
        @Override
        public Raster createChild(int x, int y, int w, int h, int childX, int childY, int @Nullable [] bands) {
            pixels.get((long) y * width, width, bytesOf(line), ByteOrder.nativeOrder());
            return line;
        }
    }
}
