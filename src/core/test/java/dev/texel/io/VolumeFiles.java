package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.DoubleStream;

/** What the tests of datasets with axes share. */
public abstract class VolumeFiles extends TestFiles {
    /** Returns a dataset of random bits. */
    protected static Image noise(Header header) {
        return noise(header.format(), header.stackedSize()).withHeader(header);
    }

    protected Path written(Source source, String name) throws IOException {
        Images.write(source, folder.resolve(name), options);
        return folder.resolve(name);
    }

    protected Header headerOf(Path file) throws IOException {
        try (ImageFile opened = Images.open(file, options)) {
            return opened.header();
        }
    }

    protected static Image part(Source source, int frame, Region region) {
        Image part =
                noise(source.header().format(), region.sizeIn(source.header().size()));
        source.read(frame, region, part);
        return part;
    }

    /** Returns the first channel of every pixel, frame after frame. */
    protected static double[] numbers(Source source) {
        Size size = source.header().size();
        DoubleStream.Builder numbers = DoubleStream.builder();
        for (int frame = 0; frame < source.header().frames(); frame++) {
            Image image = part(source, frame, Region.of(size));
            for (int i = 0; i < size.count(); i++) {
                numbers.add(image.getDouble(
                        i % size.width(), i / size.width() % size.height(), i / size.width() / size.height()));
            }
        }
        return numbers.build().toArray();
    }

    /** Compares each whole frame, and some random regions. */
    protected static void assertSamePixels(Source found, Source expected) {
        Size size = expected.header().size();
        int frames = expected.header().frames();
        assertThat(found.header().frames()).isEqualTo(frames);
        Random random = new Random(1);
        for (int round = 0; round < frames + 8; round++) {
            int x = random.nextInt(size.width());
            int y = random.nextInt(size.height());
            int z = random.nextInt(size.depth());
            Region region = round < frames
                    ? Region.of(size)
                    : new Region(
                            x,
                            y,
                            z,
                            1 + random.nextInt(size.width() - x),
                            1 + random.nextInt(size.height() - y),
                            1 + random.nextInt(size.depth() - z));
            assertThat(values(part(found, round % frames, region)))
                    .as("%s of frame %d of %s", region, round % frames, found)
                    .isEqualTo(values(part(expected, round % frames, region)));
        }
    }

    protected void assertUnreadable(Path file, String... words) {
        assertThatThrownBy(() -> {
                    try (ImageFile opened = Images.open(file, options)) {
                        numbers(opened);
                    } catch (UncheckedIOException e) {
                        throw e.getCause();
                    }
                })
                .isInstanceOf(BadFileException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContainingAll(words);
    }
}
