package dev.texel.io.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Double4;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Source;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.io.TestFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** What the tests of TIFF share. */
abstract class TiffTestFiles extends TestFiles {
    private final List<ImageFile> opened = new ArrayList<>();

    @AfterEach
    void closeFiles() {
        opened.forEach(ImageFile::close);
    }

    /** Copies one of the small files beside these tests into the scratch folder. */
    Path copy(String name) throws IOException {
        return file(name, fixture("tiff/" + name));
    }

    ImageFile open(Path path) throws IOException {
        return open(path, options);
    }

    ImageFile open(Path path, FileOptions settings) throws IOException {
        opened.add(Images.open(path, settings));
        return opened.getLast();
    }

    Path write(Source source, String name) throws IOException {
        Images.write(source, folder.resolve(name), options);
        return folder.resolve(name);
    }

    static Image frame(Source source, int frame) {
        Header header = source.header();
        Image image = noise(header.format(), header.size()); // so that what is not overwritten shows
        source.read(frame, Region.of(header.size()), image);
        return image;
    }

    /** Returns the first value of each plane, frame by frame. */
    static List<Integer> corners(Source source) {
        List<Integer> corners = new ArrayList<>();
        for (int frame = 0; frame < source.header().frames(); frame++) {
            Image image = frame(source, frame);
            IntStream.range(0, image.depth()).forEach(z -> corners.add(image.getInt(0, 0, z)));
        }
        return corners;
    }

    /** Returns a dataset in which each value tells its frame and its place. Those of a signed type are below 0. */
    static Image counted(Header header) {
        Image dataset = Image.of(header);
        for (int frame = 0; frame < header.frames(); frame++) {
            Image image = Image.of(header.format(), header.size());
            for (int i = 0; i < header.size().count(); i++) {
                int x = i % image.width();
                int y = i / image.width() % image.height();
                int z = i / image.width() / image.height();
                double value = value(header, frame, x, y, z);
                image.set(x, y, z, new Double4(value, value + 1, value + 2, value + 3));
            }
            dataset.write(frame, Region.of(header.size()), image);
        }
        return dataset;
    }

    static int value(Header header, int frame, int x, int y, int z) {
        return (x + 2 * y + 5 * z + 13 * frame) % 120
                - (header.format().component().isSigned() ? 125 : 0);
    }

    static void assertSamePixels(Source found, Source expected) {
        assertThat(found.header()).hasToString(expected.header().toString());
        for (int frame = 0; frame < expected.header().frames(); frame++) {
            assertThat(values(frame(found, frame))).as("frame %d", frame).isEqualTo(values(frame(expected, frame)));
        }
    }

    /** Returns all that a header says, but for its metadata and the order of its planes. */
    static Header meaning(Header header) {
        return header.withMetadata(List.of()).withOrder("PITCZ");
    }
}
