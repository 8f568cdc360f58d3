package dev.texel.io.jpeg;

import dev.texel.data.Image;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.StrictImageReader;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes baseline JPEG with the JDK's encoder, and puts the colour profile in as it came. */
final class JpegWriter {
    private static final int PROFILE_PART = 0xffff - 4 - JpegReader.PROFILE.length();
    private static final int MAX_PROFILE_PARTS = 255;

    private JpegWriter() {}

    static void write(AnnotatedImage picture, OutputFile output) throws IOException {
        var encoded = new ByteArrayOutputStream();
        int quality = output.settings().jpegQuality();
        PackedPixels.read(
                picture.image(), pixels -> encode(new PixelRaster(pixels, picture.image()), quality, encoded));
        byte[] file = encoded.toByteArray();
        int afterJfif = 4 + ByteBuffer.wrap(file).getChar(4);
        output.write(file, 0, afterJfif);
        writeProfile(picture.profile().orElse(new byte[0]), output);
        output.write(file, afterJfif, file.length - afterJfif);
    }

    private static void encode(PixelRaster source, int quality, ByteArrayOutputStream target) throws IOException {
        ImageWriter writer = StrictImageReader.ofJdk(ImageIO.getImageWritersByFormatName("jpeg"));
        try (var stream = new MemoryCacheImageOutputStream(target)) {
            ImageWriteParam param = writer.getDefaultWriteParam();
            param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            param.setCompressionQuality(quality / 100f);
            writer.setOutput(stream);
            writer.write(null, new IIOImage(RasterBridge.plainImage(source), null, null), param);
        } finally {
            writer.dispose();
        }
    }

    private static void writeProfile(byte[] profile, OutputFile output) throws IOException {
        int parts = Math.ceilDiv(profile.length, PROFILE_PART);
        if (parts > MAX_PROFILE_PARTS) {
            output.warn("the colour profile is left out: JPEG cannot hold one of %,d bytes".formatted(profile.length));
            return;
        }
        var out = new DataOutputStream(output);
        for (int part = 0; part < parts; part++) {
            int length = Math.min(PROFILE_PART, profile.length - part * PROFILE_PART);
            out.writeShort(0xff00 | JpegReader.APP2);
            out.writeShort(length + 4 + JpegReader.PROFILE.length());
            out.writeBytes(JpegReader.PROFILE);
            out.write(part + 1);
            out.write(parts);
            out.write(profile, part * PROFILE_PART, length);
        }
    }

    private static final class PixelRaster extends RasterBridge {
        private final PackedPixels pixels;
        private final Raster line;

        PixelRaster(PackedPixels pixels, Image image) {
            super(
                    DataBuffer.TYPE_BYTE,
                    image.width(),
                    image.height(),
                    image.format().channels());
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
