package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.io.Picture;
import dev.texel.ops.ChunkExecutor;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in this process, on files in a folder of the test's own. */
abstract class CommandTest {
    @TempDir
    Path folder;

    record Outcome(int status, String out, String err) {
        /** Checks that the command succeeded with no warning, and returns what it said. */
        String succeeded() {
            assertThat(err).isEmpty();
            assertThat(status).isZero();
            return out;
        }

        /** Checks that the command ended with this status and one line of complaint, which it returns. */
        String endedWith(int expected) {
            assertThat(err).startsWith("texel: ").hasLineCount(1).doesNotContain("Exception");
            assertThat(status).as(err).isEqualTo(expected);
            return err;
        }
    }

    /** Runs a line of words, in which {@code ~} stands for the test's folder, and then these further arguments. */
    Outcome texel(String line, Object... more) {
        return texel(Terminal.Audience.LOG, line, more);
    }

    Outcome texel(Terminal.Audience audience, String line, Object... more) {
        String[] args =
                Stream.concat(words(line), Stream.of(more).map(String::valueOf)).toArray(String[]::new);
        return outcomeOf(audience, terminal -> Texel.run(terminal, args));
    }

    Stream<String> words(String line) {
        return Stream.of(line.split(" ")).filter(word -> !word.isEmpty()).map(word -> word.replace("~", folder + "/"));
    }

    static Outcome outcomeOf(Terminal.Audience audience, ToIntFunction<Terminal> command) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = command.applyAsInt(new Terminal(new PrintWriter(out), new PrintWriter(err), audience));
        return new Outcome(status, out.toString(), err.toString());
    }

    /** Runs a line on the reference device, which compiles nothing and so is the quickest for a few pixels. */
    Outcome run(String line, Object... more) {
        return texel(line + " --device reference", more);
    }

    /** Writes the grey picture with the rows 1 2 3 and 4 5 6. */
    void writeSix(String name) throws IOException {
        write(name, Format.GREY8, Size.of(3, 2), 1, 2, 3, 4, 5, 6);
    }

    /** Writes stored numbers, channel by channel. The last of two or four channels is straight alpha. */
    void write(String name, Format format, Size size, double... values) throws IOException {
        Picture picture = Picture.of(image(format, size, values));
        write(name, format.channels() % 2 == 0 ? picture.withAlpha(Alpha.STRAIGHT) : picture);
    }

    void write(String name, Picture picture) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Images.write(picture, folder.resolve(name));
    }

    /** Writes a dataset from its stored numbers, with the planes in the order of its axes. */
    void write(String name, Header header, double... values) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Image image = image(header.format(), header.stackedSize(), values).withHeader(header);
        Images.write(image, folder.resolve(name), FileOptions.defaults());
    }

    void writeText(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    static Image image(Format format, Size size, double... values) {
        Image image = Image.of(format, size);
        for (int i = 0; i < values.length / format.channels(); i++) {
            double[] pixel = new double[4];
            System.arraycopy(values, i * format.channels(), pixel, 0, format.channels());
            int row = i / size.width();
            image.set(
                    i % size.width(),
                    row % size.height(),
                    row / size.height(),
                    new Double4(pixel[0], pixel[1], pixel[2], pixel[3]));
        }
        return image;
    }

    Picture read(String name) throws IOException {
        return Images.readPicture(folder.resolve(name));
    }

    Header header(String name) throws IOException {
        try (ImageFile file = open(name)) {
            return file.header();
        }
    }

    double[] spacing(String name) throws IOException {
        return header(name).geometry().orElseThrow().spacing();
    }

    private ImageFile open(String name) throws IOException {
        return Images.open(folder.resolve(name), FileOptions.defaults().withWarnings(_ -> {}));
    }

    /** Returns a file's stored numbers, channel by channel. */
    double[] values(String name) throws IOException {
        try (ImageFile file = open(name);
                Image image = ChunkExecutor.onHost().compute(file)) {
            return values(image);
        }
    }

    static double[] values(Image image) {
        return IntStream.range(0, (int) image.size().count())
                .mapToObj(i -> image.getDouble4(
                        i % image.width(), i / image.width() % image.height(), i / image.width() / image.height()))
                .flatMapToDouble(
                        pixel -> IntStream.range(0, image.format().channels()).mapToDouble(pixel::get))
                .toArray();
    }
}
