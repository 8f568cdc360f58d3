package dev.texel.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;

/** A scratch folder, and what the tests of files share. */
public abstract class TestFiles {
    @TempDir
    protected Path folder;

    protected final List<String> warnings = new ArrayList<>();
    protected final FileOptions options = FileOptions.defaults().withWarnings(warnings::add);

    /** Returns one of the files that {@code make-fixtures.py} wrote. */
    protected static byte[] fixture(String name) throws IOException {
        try (InputStream stream = Objects.requireNonNull(TestFiles.class.getResourceAsStream(name), name)) {
            return stream.readAllBytes();
        }
    }

    protected Path file(String name, byte[] contents) throws IOException {
        return Files.write(folder.resolve(name), contents);
    }

    protected Path file(String name, String text) throws IOException {
        return file(name, text.getBytes(UTF_8));
    }

    protected void assertRefused(String name, byte[] contents, String reason) throws IOException {
        Path path = file(name, contents);
        assertThatThrownBy(() -> Images.readPicture(path, options), "%,d bytes", contents.length)
                .isInstanceOf(BadFileException.class)
                .hasMessageStartingWith(path.toString())
                .hasMessageContaining(reason);
    }

    /** Returns an image of random bits. */
    protected static Image noise(Format format, Size size) {
        byte[] bytes = new byte[(int) size.count() * format.pixelBytes()];
        new Random(1).nextBytes(bytes);
        Image image = Image.of(format, size);
        image.write(memory -> memory.copyFrom(MemorySegment.ofArray(bytes)));
        return image;
    }

    /** Returns the values of an image's channels, end to end. */
    protected static byte[] values(Image image) {
        Format format = image.format();
        var values = new ByteArrayOutputStream();
        image.read(memory -> {
            byte[] stored = memory.toArray(ValueLayout.JAVA_BYTE);
            for (int at = 0; at < stored.length; at += format.pixelBytes()) {
                values.write(stored, at, format.channels() * format.component().bytes());
            }
        });
        return values.toByteArray();
    }
}
