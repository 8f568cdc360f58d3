package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.io.Images;
import dev.texel.ops.Border;
import dev.texel.ops.Camera;
import dev.texel.ops.Convolution;
import dev.texel.ops.Difference;
import dev.texel.ops.Operation;
import dev.texel.ops.Resampling;
import dev.texel.ops.Warp;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.Samples;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarpCommandsTest extends CommandTest {
    /** The input's rows are 10 20 30 and 40 50 60. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rotate --angle 90 --expand                               | 2 | 30 60 20 50 10 40
            rotate --angle -90 --expand                              | 2 | 40 10 50 20 60 30
            rotate --angle 180                                       | 3 | 60 50 40 30 20 10
            affine --matrix=1,0,1,0,1,0                              | 3 | 0 10 20 0 40 50
            affine --matrix -1,0,2,0,1,0                             | 3 | 30 20 10 60 50 40
            affine --matrix=[[1,0,1],[0,1,0]] --inverse              | 3 | 20 30 0 50 60 0
            affine --matrix=1,0,1,0,1,0 --fill 7                     | 3 | 7 10 20 7 40 50
            affine --matrix=1,0,2,0,1,0 --border clamp               | 3 | 10 10 10 40 40 40
            affine --matrix=1,0,2,0,1,0 --border wrap                | 3 | 20 30 10 50 60 40
            affine --matrix=1,0,2,0,1,0 --border mirror              | 3 | 20 10 10 50 40 40
            affine --matrix=1,0,0.5,0,1,0 --filter precise           | 3 | 5 15 25 20 45 55
            affine --matrix=1,0,0.25,0,1,0 --filter nearest          | 3 | 10 20 30 40 50 60
            affine --matrix=1,0,0,0,1,0 --size 4x1                   | 4 | 10 20 30 0
            affine --matrix=1,0,5,0,1,7 --expand                     | 3 | 10 20 30 40 50 60
            perspective --matrix=2,0,2,0,2,0,0,0,2                   | 3 | 0 10 20 0 40 50
            resize --size 1x1                                        | 1 | 35
            resize --scale 2 --filter nearest                        | 6 | 10 10 20 20 30 30 10 10 20 20 30 30 40 40 50 50 60 60 40 40 50 50 60 60
            resize --fit 1x9                                         | 1 | 35
            crop --origin 1,0                                        | 2 | 20 30 50 60
            crop --origin 1,1 --size 1x1                             | 1 | 50
            transpose                                                | 2 | 10 40 20 50 30 60
            flip                                                     | 3 | 30 20 10 60 50 40
            flip --axis y                                            | 3 | 40 50 60 10 20 30
            """)
    void optionsReachTheOperation(String line, int width, String expected) throws IOException {
        write("in.png", Format.GREY16, Size.of(3, 2), 10, 20, 30, 40, 50, 60);
        run(line + " ~in.png ~out.png").succeeded();
        assertThat(values("out.png")).containsExactly(OptionValues.numbers(expected));
        assertThat(read("out.png").image().width()).isEqualTo(width);
        assertThat(read("out.png").image().format()).isEqualTo(Format.GREY16);
    }

    @OnEveryDevice
    void rotateVerifiesAndSaysWhere(Device device) throws IOException {
        write(
                "in.png",
                Format.RGB8,
                Size.of(9, 7),
                IntStream.range(0, 189).mapToDouble(i -> i * 37 % 256).toArray());
        assertThat(texel("rotate ~in.png ~out.png --angle 30 --verify --exact --device", device.name())
                        .succeeded())
                .contains("device: " + device.name(), "out.png: 9 x 7, uint8x3; identical bits: 63 elements");
    }

    @OnEveryDevice(except = "reference")
    void aKernelIsPrintedOnceForManyFiles(Device device) throws IOException {
        writeSix("a.png");
        writeSix("b.png");
        String options = " ~out/ --overwrite --angle 30 --print-kernel --device " + device.name();
        long forOne = texel("rotate ~a.png" + options).succeeded().lines().count();
        assertThat(forOne).isGreaterThan(10);
        assertThat(texel("rotate ~a.png ~b.png" + options).succeeded().lines().count())
                .isEqualTo(forOne + 1);
    }

    @Test
    void aPictureWiderThanAnyTextureIsDoneInTiles() throws IOException {
        int width = TestDevices.shared("reference").limits().width2D() + 3;
        write(
                "in.npy",
                Format.FLOAT,
                Size.of(width, 1),
                IntStream.range(0, width).asDoubleStream().toArray());
        assertThat(texel("affine ~in.npy ~out.npy --matrix=1,0,-0.5,0,1,0 --border clamp --verify --device reference")
                        .succeeded())
                .contains("identical bits: %,d elements".formatted(width));
        assertThat(values("out.npy"))
                .isEqualTo(IntStream.range(0, width)
                        .mapToDouble(x -> Math.min(x + 0.5, width - 1))
                        .toArray());
    }

    @Test
    void remapReadsItsMaps() throws IOException {
        writeSix("in.png");
        write("x.npy", Format.FLOAT, Size.of(2, 1), 2, 0);
        write("y.npy", Format.FLOAT, Size.of(2, 1), 0, 1);
        texel("remap ~in.png ~out.png --map-x ~x.npy --map-y ~y.npy").succeeded();
        assertThat(values("out.png")).containsExactly(3, 4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"--camera=9,8,4,3", "--matrix=9,0,4;0,8,3;0,0,1"})
    void undistortTakesACameraEitherWay(String camera) throws IOException {
        write(
                "in.npy",
                Format.FLOAT,
                Size.of(9, 7),
                IntStream.range(0, 63).asDoubleStream().toArray());
        texel("undistort ~in.npy ~out.npy --distortion=-0.3,0.1,0,0.01 --exact", camera)
                .succeeded();
        Device reference = TestDevices.shared("reference");
        Camera expected = Camera.of(9, 0, 4, 0, 8, 3, 0, 0, 1).withDistortion(-0.3, 0.1, 0, 0.01);
        var straight = Warp.undistort(read("in.npy").image(), expected).run(reference);
        assertThat(Difference.between(straight, read("out.npy").image())
                        .summarize(reference)
                        .differing())
                .isZero();
    }

    @Test
    void furtherOptionsGiveWhatTheLibraryDoes() throws IOException {
        write(
                "in.png",
                Format.GREY8,
                Size.of(6, 4),
                IntStream.range(0, 24).mapToDouble(i -> i * 97 % 256).toArray());
        Image in = read("in.png").image();
        Camera fisheye = Camera.of(4, 0, 3, 0, 4, 2, 0, 0, 1).withFisheye(0.1, 0, 0, 0);
        Map<String, Operation> expected = Map.of(
                "resize --scale 0.5 --filter lanczos", Warp.scale(in, 0.5).withFilter(Resampling.LANCZOS),
                "resize --scale 0.5 --linear-light", Warp.scale(in, 0.5).inLinearLight(),
                "undistort --camera=4,4,3,2 --distortion=0.1,0,0,0 --fisheye", Warp.undistort(in, fisheye),
                "blur --sigma 1", Convolution.gaussian(in, 1),
                "blur --sigma 1,0 --border wrap --type float32",
                        Convolution.gaussian(in, 1, 0, 0)
                                .withBorder(Border.WRAP)
                                .withComponent(Component.FLOAT32),
                "blur --sigma 0.5µm --voxel-size 250,500nm", Convolution.gaussian(in, 2, 1, 0));

        for (var entry : expected.entrySet()) {
            run(entry.getKey() + " ~in.png ~out.tif --overwrite").succeeded();
            assertThat(values("out.tif"))
                    .as(entry.getKey())
                    .isEqualTo(values(entry.getValue().run(TestDevices.shared("reference"))));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rotate --angle 90 --expand | 0,1,0,-1,0,2
            resize --scale 2           | 2,0,0.5,0,2,0.5
            flip                       | -1,0,2,0,1,0
            transpose                  | 0,1,0,1,0,0
            crop --origin 1,0          | 1,0,-1,0,1,0
            """)
    void theMatrixIsPrintedAsAffineTakesIt(String line, String matrix) throws IOException {
        writeSix("in.png");

        assertThat(run(line + " ~in.png ~out.png --print-matrix").succeeded().strip())
                .endsWith("out.png: matrix " + matrix);
    }

    @Test
    void aVolumeTakesTwelveNumbers() throws IOException {
        write("in.tif", Format.GREY16, Size.of(1, 1, 3), 1, 2, 3);
        texel("affine ~in.tif ~out.tif --matrix=1,0,0,0,0,1,0,0,0,0,1,1").succeeded();
        assertThat(values("out.tif")).containsExactly(0, 1, 2);
    }

    @Test
    void theOutputMayBeTheInput() throws IOException {
        writeSix("same.png");
        texel("flip ~same.png ~same.png --overwrite").succeeded();
        assertThat(values("same.png")).containsExactly(3, 2, 1, 6, 5, 4);
    }

    @Test
    void aPhotographIsTurnedUprightAndVerifies() throws IOException {
        var photo = Samples.path("jpeg-exif/Portrait_6.jpg");
        assertThat(texel("resize --scale 0.1 --verify --exact", photo, folder.resolve("small.jpg"))
                        .succeeded())
                .contains("120 x 180, uint8x3; identical bits");
        assertThat(read("small.jpg").profile().orElse(null))
                .isEqualTo(Images.readPicture(photo).profile().orElse(null));
    }
}
