package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** What the tests of stores share. */
final class Stores {
    static final FileOptions QUIET = FileOptions.defaults().withWarnings(_ -> {});

    /** Chunks so small that a shard, which has at most 4,096, is a part of a small image. */
    static final FileOptions TINY = QUIET.withChunkSize(Size.of(4, 2, 1));

    private Stores() {}

    /** Returns an image of noise, with no NaN. */
    static Image noise(Header header) {
        Image image = Image.of(header);
        SplittableRandom random = new SplittableRandom(header.size().count());
        double top = Math.min(header.format().component().opaque(), 1e6);
        for (int z = 0; z < image.depth(); z++) {
            for (int y = 0; y < image.height(); y++) {
                for (int x = 0; x < image.width(); x++) {
                    image.set(
                            x,
                            y,
                            z,
                            new Double4(
                                    random.nextDouble(top),
                                    random.nextDouble(top),
                                    random.nextDouble(top),
                                    random.nextDouble(top)));
                }
            }
        }
        return image;
    }

    /** Returns every frame's pixels, with any padding. */
    static byte[] pixels(Source source) {
        Header header = source.header();
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        try (Image frame = Image.of(header.format(), header.size())) {
            for (int i = 0; i < header.frames(); i++) {
                source.read(i, Region.of(header.size()), frame);
                frame.read(memory -> all.writeBytes(memory.toArray(ValueLayout.JAVA_BYTE)));
            }
        }
        return all.toByteArray();
    }

    static byte[] pixels(Path store, FileOptions options) throws IOException {
        try (ImageFile file = Images.open(store, options)) {
            return pixels(file);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    static Header header(Path store, FileOptions options) throws IOException {
        try (ImageFile file = Images.open(store, options)) {
            return file.header();
        }
    }

    /** Returns each file of a folder, by its path from there. */
    static Map<String, ByteBuffer> files(Path folder) throws IOException {
        Map<String, ByteBuffer> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file).toString(), ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return files;
    }

    static void edit(Path file, String pattern, String replacement) throws IOException {
        String text = Files.readString(file);
        assertThat(text).containsPattern(pattern);
        Files.writeString(file, text.replaceFirst(pattern, replacement));
    }

    /** Counts the pixels that are decoded of a source, whose blocks are pixels or planes, and fails once they pass a limit. */
    record Counted(Source source, AtomicLong pixels, long limit, Size blockSize) implements Source {
        Counted(Source source, long limit) {
            this(source, new AtomicLong(), limit, Size.of(1));
        }

        @Override
        public Header header() {
            return source.header();
        }

        @Override
        public void read(int frame, Region region, Image target) {
            if (pixels.addAndGet(blockSize.count() == 1 ? region.count() : blockSize.count() * region.depth())
                    > limit) {
                throw new IllegalStateException("stopped");
            }
            source.read(frame, region, target);
        }
    }
}
