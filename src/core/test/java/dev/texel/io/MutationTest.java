package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged files end in a result or in an error that names them. The property {@code texel.mutations} sets how many. */
class MutationTest extends TestFiles {
    private static final int ROUNDS =
            Integer.getInteger("texel.mutations", Boolean.getBoolean("texel.thorough") ? 1500 : 50);
    private static final List<String> WORDS = List.of(
            "0",
            "-1",
            "2147483647",
            "4294967296",
            "99999999999999999999",
            "1e999",
            "nan",
            " ",
            "\n",
            "#",
            "%",
            ",",
            "\377\377\377\377",
            "\0\0\0\0",
            "\377\377\377\177");

    private interface Reader {
        AutoCloseable read(Path path, FileOptions options) throws BadFileException;
    }

    @ParameterizedTest
    @CsvFileSource(resources = "fixtures.csv")
    void images(String name) throws Exception {
        survive(name, fixture(name), Images::readPicture);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hyper.tif", "green.tif", "four.tif", "positions.ome.tif", "sparse.tif", "pink.tif"})
    void describedTiffs(String name) throws Exception {
        survive(name, fixture("tiff/" + name), Images::readPicture);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "palette.bmp",
                "runs.bmp",
                "4444.bmp",
                "top-down-alpha.bmp",
                "inset.gif",
                "animated.gif",
                "turned-alpha.webp",
                "animated.webp",
                "lossy-alpha.webp",
                "camera.jpg",
                "stereo.jpg"
            })
    void pictures(String name) throws Exception {
        survive(name, fixture("pictures/" + name), Images::readPicture);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"P1 3 2 101 010", "P3 2 1\n# c\n999\n1 2 3 4 5 6\n", "P4 9 1\nab", "P5 2 2 65535\nabcdefgh"})
    void pnm(String text) throws Exception {
        survive("a.pnm", text.getBytes(ISO_8859_1), Images::readPicture);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.nii", "a.nii.gz", "a.nrrd", "a.nhdr"})
    void volumes(String name) throws Exception {
        Header header = Header.of(Format.GREY16, Size.of(4, 3, 2))
                .withLength(Dimension.TIME, 2)
                .withGeometry(Geometry.of(Geometry.World.STAGE, "mm", 0, 1, 0, 7, 2, 0, 0, 8, 0, 0, 3, 9));
        Path path = folder.resolve(name);
        Images.write(Image.of(header), path, options.withCompression(Compression.DEFLATE));
        survive(name, Files.readAllBytes(path), Images::readPicture);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"text\n\n1 2 3 4 5 6", "hex\nline skip: 1\n\nx\n0102030405ff", "raw\nbyte skip: -1\n\nabcdef"})
    void nrrd(String rest) throws Exception {
        String start = "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 3 2\nspacings: 2 3\naxis mins: 0 1\nencoding: ";
        survive("a.nrrd", (start + rest).getBytes(ISO_8859_1), Images::readPicture);
    }

    @ParameterizedTest
    @ValueSource(strings = {ColourTablesTest.CURVES, ColourTablesTest.SHAPED})
    void cubes(String text) throws Exception {
        survive("a.cube", text.getBytes(ISO_8859_1), ColourTables::read);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                MatricesTest.SYMMETRIC,
                "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n2D0\n0x1p2\n",
                "%%MatrixMarket vector coordinate pattern general\n3 2\n1\n3\n",
                "x\n[1.5, 2e3; \"3\"]\n0.4E 01 # four\n"
            })
    void matricesAndVectors(String text) throws Exception {
        if (text.startsWith("%%")) {
            survive("a.mtx", text.getBytes(ISO_8859_1), Matrices::read);
        }
        if (!text.contains("3 3")) {
            survive("a.txt", text.getBytes(ISO_8859_1), Vectors::read);
        }
    }

    private void survive(String name, byte[] original, Reader reader) throws Exception {
        FileOptions limited = options.withMaxBytes(1 << 20);
        reader.read(file(name, original), limited).close();
        Random random = new Random(name.hashCode());
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = original;
            for (int changes = 1 + random.nextInt(3); changes > 0 && bytes.length > 0; changes--) {
                bytes = mutate(bytes, random);
            }
            Path path = file(name, name.endsWith(".png") ? withRightChecksums(bytes) : bytes);
            try {
                reader.read(path, limited).close();
            } catch (BadFileException e) {
                refused++;
                assertThat(e.file()).isEqualTo(path.toString());
                assertThat(e.reason()).as("round %d", round).isNotBlank().doesNotContain("not enough memory");
            }
        }
        assertThat(refused).isPositive();
    }

    /** Half of the changes fall among the first bytes, where the headers are. */
    private static byte[] mutate(byte[] bytes, Random random) throws IOException {
        int at = random.nextInt(random.nextBoolean() ? Math.min(bytes.length, 256) : bytes.length);
        byte[] word = WORDS.get(random.nextInt(WORDS.size())).getBytes(ISO_8859_1);
        byte[] added = switch (random.nextInt(5)) {
            case 0 -> new byte[] {(byte) (bytes[at] ^ (1 << random.nextInt(8)))};
            case 1 -> new byte[] {(byte) random.nextInt(256)};
            case 2 -> new byte[] {(byte) random.nextInt(18)};
            default -> word;
        };
        int rest = Math.min(bytes.length, at + (random.nextInt(6) == 0 ? random.nextInt(8) : added.length));
        var changed = new ByteArrayOutputStream();
        changed.write(bytes, 0, at);
        changed.write(added);
        changed.write(bytes, rest, bytes.length - rest);
        return changed.toByteArray();
    }

    /** Repairs the CRCs, or the reader would refuse every mutation before it decoded anything. */
    private static byte[] withRightChecksums(byte[] png) {
        ByteBuffer chunks = ByteBuffer.wrap(png);
        int at = 8; // past the signature
        while (at + 12 <= png.length && Integer.toUnsignedLong(chunks.getInt(at)) <= png.length - at - 12) {
            int length = chunks.getInt(at);
            CRC32 crc = new CRC32();
            crc.update(png, at + 4, length + 4);
            chunks.putInt(at + 8 + length, (int) crc.getValue());
            at += 12 + length;
        }
        return png;
    }
}
