package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.Difference;
import dev.texel.ops.ImageStack;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileFaultsTest extends TestFiles {
    @Test
    void whatIsNoPictureIsRefusedByName() throws IOException {
        assertRefused("a.png", new byte[0], "the file is empty");
        assertRefused("a.png", "<html>".getBytes(ISO_8859_1), "not PNG, JPEG");
        assertThatThrownBy(() -> Images.read(folder.resolve("b.png")))
                .hasMessageEndingWith("b.png: there is no such file");
        assertThatThrownBy(() -> Images.read(folder)).hasMessageEndingWith("is a folder");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "baseline.jpg",
                "progressive.jpg",
                "palette-alpha.png",
                "volume.npy",
                "float32.tif",
                "planes.tif",
                "imagej-one-directory.tif"
            })
    void everyCutIsRefused(String name) throws IOException {
        byte[] whole = fixture(name);
        for (int length = 1; length < whole.length; length++) {
            assertRefused(name, Arrays.copyOf(whole, length), "");
        }
    }

    @ParameterizedTest
    @CsvSource({"turned.png, checksum", "pages.tif, corrupt"})
    void aFlippedBitFailsTheChecksum(String name, String reason) throws IOException {
        byte[] bytes = fixture(name);
        bytes[bytes.length - 30] ^= 1;
        assertRefused(name, bytes, reason);
    }

    /** Each claims gigabytes, but less than the size limit, so that the file's length alone refuses it. */
    @Test
    void aHeaderThatClaimsMoreThanTheFileHoldsIsRefused() throws IOException {
        assertRefused("a.pgm", "P5 100000 100000 255\nabc".getBytes(ISO_8859_1), "needs at least 10,000,000,021");

        String npy = new String(fixture("volume.npy"), ISO_8859_1).replace("(2, 3, 5), }      ", "(999, 999, 999), }");
        assertRefused("a.npy", npy.getBytes(ISO_8859_1), "needs at least 3,988,012,124");

        byte[] jpeg = fixture("baseline.jpg");
        ByteBuffer.wrap(jpeg).putInt(new String(jpeg, ISO_8859_1).indexOf("\377\300") + 5, 0xc000c000);
        assertRefused("a.jpg", jpeg, "its header is wrong");

        byte[] tiff = fixture("lzw-long.tif");
        ByteBuffer.wrap(tiff).order(ByteOrder.LITTLE_ENDIAN).putInt(18, 50_000_000);
        assertRefused("a.tif", tiff, "claims 50000000 x 100");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpg", "pgm", "tif", "npy"})
    void theSizeLimitCanBeRaised(String extension) throws IOException {
        Path path = folder.resolve("a." + extension);
        Images.write(Image.of(Format.GREY8, 100, 100), path);
        assertThatThrownBy(() -> Images.readPicture(path, options.withMaxBytes(9_999)))
                .hasMessageContainingAll("10,000 bytes", "limit is 9,999");
        assertThat(Images.readPicture(path, options.withMaxBytes(10_000))
                        .image()
                        .size())
                .isEqualTo(Size.of(100, 100));
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path path = file("a.png", "old");
        assertThatThrownBy(() -> FileAccess.write(path, options, output -> {
                    output.write(new byte[1 << 20]);
                    assertThat(path).as("as a kill would leave it").hasContent("old");
                    throw new IOException("No space left on device");
                }))
                .hasMessage(path + ": No space left on device");
        Image closed = Image.of(Format.GREY8, 2, 2);
        closed.close();
        assertThatThrownBy(() -> Images.write(closed, path)).isInstanceOf(IllegalStateException.class);
        assertThat(path).hasContent("old");
        try (var files = Files.list(folder)) {
            assertThat(files.toList()).isEqualTo(List.of(path));
        }
    }

    @Test
    void theInputMayBeTheOutput() throws IOException {
        Path path = file("a.tif", fixture("pages.tif"));
        Image volume = Images.read(path);
        Images.write(volume, path);
        assertThat(values(Images.read(path))).isEqualTo(values(volume));
    }

    @Test
    void nothingThatIsMadeFromAnAnimationMayReplaceIt() throws IOException {
        Path path = file("animated.png", fixture("pictures/animated.png"));
        try (ImageFile file = Images.open(path, options)) {
            Image blank = Image.of(file.header().format(), file.header().size());
            for (Source result : List.of(
                    file.withHeader(file.header().stripped()),
                    Difference.between(blank, file),
                    ImageStack.sum(List.of(blank, file)))) {
                assertThatThrownBy(() -> Images.write(result, path, options))
                        .hasMessageContaining("cannot replace its input");
            }
        }
    }

    @Test
    void replacingKeepsLinksAndPermissions() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"), "needs POSIX permissions");
        Path target = Files.setPosixFilePermissions(file("a.png", "old"), PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.png"), Path.of("a.png"));
        Images.write(Image.of(Format.GREY8, 3, 2), link);
        assertThat(link).isSymbolicLink();
        assertThat(Images.read(target).size()).isEqualTo(Size.of(3, 2));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void replacingKeepsTheOwnerAndTheGroup() throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root may give a file away");
        Path path = file("a.png", "old");
        Files.setAttribute(path, "unix:uid", 4321);
        Files.setAttribute(path, "unix:gid", 1234);
        Images.write(Image.of(Format.GREY8, 3, 2), path);
        assertThat(Files.readAttributes(path, "unix:uid,gid")).isEqualTo(Map.of("uid", 4321, "gid", 1234));
    }

    @Test
    void aMissingFolderIsFoundBeforeTheWork() {
        assertThatThrownBy(() -> Images.checkWritable(folder.resolve("no/a.png"), Format.GREY8, Size.of(1, 1)))
                .hasMessageContaining("there is no folder");
    }
}
