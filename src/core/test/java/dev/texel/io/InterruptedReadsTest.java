package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterruptedReadsTest extends TestFiles {
    private static Image read(ImageFile file) {
        Image target = Image.of(file.header().format(), file.header().size());
        file.read(0, Region.of(target.size()), target);
        return target;
    }

    private static void interruptARead(ImageFile file) {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> read(file)).isInstanceOf(UncheckedIOException.class);
        } finally {
            Thread.interrupted();
        }
    }

    /** The last is so large that it is unpacked into a temporary file. */
    @ParameterizedTest
    @CsvSource({"a.tif, 50", "a.npy, 50", "a.nii.gz, 2100"})
    void theFileCanBeReadAgain(String name, int side) throws IOException {
        Image image = Image.of(Format.GREY8, side, side);
        image.setDouble(7, side - 1, 9);
        Images.write(image, folder.resolve(name));
        try (ImageFile file = Images.open(folder.resolve(name))) {
            for (int round = 0; round < 2; round++) {
                interruptARead(file);
                assertThat(read(file).getDouble(7, side - 1)).isEqualTo(9);
            }
        }
    }

    @Test
    void anotherFileUnderItsNameIsNotTakenForIt() throws IOException {
        Path path = folder.resolve("a.npy");
        Images.write(noise(Format.GREY8, Size.of(8, 8)), path);
        try (ImageFile file = Images.open(path)) {
            interruptARead(file);
            Images.write(noise(Format.GREY8, Size.of(9, 9)), path);
            assertThatThrownBy(() -> read(file)).hasMessageContaining("has changed since it was opened");
        }
    }
}
