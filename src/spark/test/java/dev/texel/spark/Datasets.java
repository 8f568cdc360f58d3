package dev.texel.spark;

import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The tests' inputs, and the ways to compare their results. */
final class Datasets {
    static final double ATTENUATION = 0.02;

    private Datasets() {}

    /** Writes noise with 4 time points and 2 channels, wide enough for a pyramid of two levels. */
    static Path hyperstack(Path file) throws IOException {
        Header header = Header.of(Format.GREY16, Size.of(260, 12, 6))
                .withLength(Dimension.CHANNEL, 2)
                .withLength(Dimension.TIME, 4)
                .withGeometry(Geometry.ofSpacing(0.1, 0.1, 0.3, "µm"));
        try (Image image = Image.of(header)) {
            byte[] noise = new byte[(int) image.byteSize()];
            new Random(17).nextBytes(noise);
            image.write(bytes -> bytes.copyFrom(MemorySegment.ofArray(noise)));
            Images.write(image, file, FileOptions.defaults());
        }
        return file;
    }

    /** Writes the counts of a parallel beam behind a cylinder on the axis, and those with no object. */
    static void scan(Path views, Path flat) throws IOException {
        Image counts = Image.of(Format.FLOAT, 33, 8, 60);
        Image open = Image.of(Format.FLOAT, 33, 8);
        for (int i = 0; i < counts.size().count(); i++) {
            int x = i % 33;
            double chord = 2 * Math.sqrt(Math.max(0, 100 - (x - 16) * (x - 16)));
            counts.set(x, i / 33 % 8, i / 33 / 8, Double4.all(1000 * Math.exp(-ATTENUATION * chord)));
            open.set(x, i / 33 % 8, 0, Double4.all(1000));
        }
        Images.write(counts, views, FileOptions.defaults());
        Images.write(open, flat, FileOptions.defaults());
    }

    /** Writes a black picture with surplus bytes, which only the reading of its pixels finds. */
    static void gzippedSlice(Path file, int surplus) throws IOException {
        Files.writeString(file, "NRRD0004\ntype: uint8\ndimension: 2\nsizes: 4 4\nencoding: gzip\n\n");
        try (OutputStream pixels = new GZIPOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND))) {
            pixels.write(new byte[4 * 4 + surplus]);
        }
    }

    /** Returns each file of a store, by its path from there. */
    static Map<String, ByteBuffer> files(Path store) throws IOException {
        Map<String, ByteBuffer> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(store)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(store.relativize(file).toString(), ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return files;
    }

    static byte[] pixels(Path file) throws IOException {
        try (ImageFile open = Images.open(file)) {
            return pixels(open);
        }
    }

    static byte[] pixels(Source source) {
        AtomicReference<byte[]> pixels = new AtomicReference<>();
        try (Image image = ChunkExecutor.onHost().compute(source)) {
            image.read(bytes -> pixels.set(bytes.toArray(ValueLayout.JAVA_BYTE)));
        }
        return pixels.get();
    }
}
