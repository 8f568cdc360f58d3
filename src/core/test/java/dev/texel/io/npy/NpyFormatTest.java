package dev.texel.io.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.io.VolumeFiles;
import dev.texel.ops.ChunkExecutor;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpyFormatTest extends VolumeFiles {
    private static byte[] start(String type, boolean fortran, int... shape) {
        String tuple = Arrays.toString(shape).replace('[', '(').replace(']', ')');
        String text = "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }"
                .formatted(type, fortran ? "True" : "False", tuple);
        return "\223NUMPY\1\0v\0%-117s\n".formatted(text).getBytes(ISO_8859_1);
    }

    /** Each element is its own place in the file. */
    private Path counting(boolean fortran, int... shape) throws IOException {
        int count = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
        ByteBuffer bytes = ByteBuffer.allocate(128 + 4 * count)
                .order(fortran ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
                .put(start(fortran ? ">i4" : "<i4", fortran, shape));
        for (int i = 0; i < count; i++) {
            bytes.putInt(i);
        }
        return file("in.npy", bytes.array());
    }

    @ParameterizedTest
    @CsvSource({
        "TZCYX, 2 3 4 5 6, TZCYX",
        "YXC, 4 5 3, CYX",
        "YXS, 4 5 3, YXS",
        "SYX, 3 4 5, YXS",
        "XYZ, 4 5 6, ZYX",
        "ZYX, 4 5 3, ZYX",
        "XTSYZC, 5 2 3 4 3 2, TCZYXS",
        "ZX, 4 5, ZYX",
        "TX, 4 5, TX",
        "SYX, 2 150 150, YXS",
        "XYZ, 70 4 1100, ZYX"
    })
    void axesInAnyOrderAreReadAndWrittenAgain(String axes, String lengths, String expected) throws IOException {
        int[] shape =
                Arrays.stream(lengths.split(" ")).mapToInt(Integer::parseInt).toArray();
        for (boolean fortran : new boolean[] {false, true}) {
            Path input = counting(fortran, shape);
            try (ImageFile array = Images.open(input, options.withAxes(axes))) {
                assertThat(array.header().axes()).isEqualTo(expected);
                assertSamePixels(array, model(array.header(), axes, shape, fortran));
                Path output = folder.resolve("out.npy");
                // The largest array is past this budget, and so goes through a temporary file, in many blocks.
                Images.write(array, output, ChunkExecutor.onHost().withMemory(1 << 20), options);
                try (ImageFile again = Images.open(output, options.withAxes(axes))) {
                    assertSamePixels(again, array);
                }
                assertThat(fortran || Files.mismatch(input, output) < 0).isTrue();
            }
        }
        assertThat(warnings).isEmpty();
    }

    private static Image model(Header header, String axes, int[] shape, boolean fortran) {
        Image model = Image.of(header);
        int[] strides = new int[128];
        for (int i = 0, stride = 1; i < shape.length; i++) {
            int axis = fortran ? i : shape.length - 1 - i;
            strides[axes.charAt(axis)] = stride;
            stride *= shape[axis];
        }
        Size size = header.size();
        for (int frame = 0; frame < header.frames(); frame++) {
            int first = header.index(frame, Dimension.TIME) * strides['T']
                    + header.index(frame, Dimension.CHANNEL) * strides['C'];
            for (int i = 0; i < size.count(); i++) {
                int x = i % size.width();
                int y = i / size.width() % size.height();
                int z = i / size.width() / size.height();
                int place = first + x * strides['X'] + y * strides['Y'] + z * strides['Z'];
                model.set(
                        x,
                        y,
                        (int) header.plane(frame, z),
                        new Int4(place, place + strides['S'], place + 2 * strides['S'], 0));
            }
        }
        return model;
    }

    @Test
    void aShapeThatNeedsAxesSaysSo() throws IOException {
        Path path = counting(false, 2, 3, 4, 5);
        assertUnreadable(path, "(2, 3, 4, 5)", "--axes", "CZYX");
        assertThatThrownBy(() -> Images.open(path, options.withAxes("ZYX"))).hasMessageContaining("ZYX name 3");
        assertThatThrownBy(() -> Images.open(path, options.withAxes("ZYXS"))).hasMessageContaining("name it C");
    }

    @Test
    void framesAreWrittenInTheHeadersOrder() throws IOException {
        Header header = Header.of(Format.GREY16, Size.of(6, 5, 4))
                .withLength(Dimension.CHANNEL, 2)
                .withOrder("ZC");
        Path path = written(noise(header), "a.npy");
        assertThat(Files.readString(path, ISO_8859_1)).contains("(4, 2, 5, 6)");
        try (ImageFile array = Images.open(path, options.withAxes("ZCYX"))) {
            assertSamePixels(array, noise(header));
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "its files are not sparse by default")
    void anArrayPastTheSizeLimitIsReadByParts() throws IOException {
        for (boolean fortran : new boolean[] {false, true}) {
            Path path = file("large.npy", start("|u1", fortran, 3000, 3000, 3000));
            try (var file = new RandomAccessFile(path.toFile(), "rw")) {
                file.seek(128 + 27_000_000_000L - 1);
                file.write(7);
            }
            try (ImageFile array = Images.open(path, options)) {
                assertThat(values(part(array, 0, new Region(2998, 2999, 2998, 2, 1, 2))))
                        .containsExactly(0, 0, 0, 7);
            }
        }
    }
}
