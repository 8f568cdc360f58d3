package dev.texel.ops;

import static dev.texel.ops.TestImages.assertClose;
import static dev.texel.ops.TestImages.firstChannel;
import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;
import static dev.texel.ops.TestImages.run;

import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.Arrays;
import java.util.function.Consumer;
import nu.pattern.OpenCV;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

/** The same arguments mean the same as in OpenCV. On noise, an error of a tenth of a pixel would be seen. */
class OpenCvConventionsTest {
    private static final Size SIZE = Size.of(41, 30);

    /**
     * OpenCV's warps round each of two coordinates by up to 1/64 of a pixel, after two terms that are each rounded by
     * 1/2048. Noise has a spread of 2.
     */
    private static final double WARP_BOUND = 2 * 2 * (1 / 64.0 + 1 / 1024.0);

    /** Its resize holds two coordinates below 64 as floats, and has fewer than 32 other roundings. */
    private static final double RESIZE_BOUND = (2 * 2 * 64 + 32) * 0x1p-24;

    private static final double FILL = 0.75;

    private final Image source = noise(Format.FLOAT, SIZE);

    @BeforeAll
    static void loadOpenCv() {
        try {
            OpenCV.loadLocally();
        } catch (LinkageError | RuntimeException missing) {
            Assumptions.abort("OpenCV's native library cannot be loaded here: " + missing);
        }
    }

    @ParameterizedTest
    @EnumSource
    void rotationAndBorders(Border border) {
        Mat matrix = Imgproc.getRotationMatrix2D(new org.opencv.core.Point(20, 14.5), 30, 1);
        int mode = switch (border) {
            case CONSTANT -> Core.BORDER_CONSTANT;
            case CLAMP -> Core.BORDER_REPLICATE;
            case WRAP -> Core.BORDER_WRAP;
            case MIRROR -> Core.BORDER_REFLECT;
        };
        assertWarpsAlike(
                Warp.rotate(source, 30).withBorder(border).withFill(Double4.all(FILL)),
                out -> Imgproc.warpAffine(
                        mat(source), out, matrix, size(SIZE), Imgproc.INTER_LINEAR, mode, Scalar.all(FILL)));
    }

    @Test
    void affineAndItsInverse() {
        double[] m = {1.2, 0.3, -4, -0.1, 0.8, 5};
        Size size = Size.of(50, 20);
        assertWarpsAlike(
                Warp.transform(source, Transform.affine(m)).withSize(size),
                out -> Imgproc.warpAffine(mat(source), out, matrix(2, m), size(size)));
        assertWarpsAlike(
                Warp.transform(source, Transform.affine(m).inverse()),
                out -> Imgproc.warpAffine(
                        mat(source), out, matrix(2, m), size(SIZE), Imgproc.INTER_LINEAR | Imgproc.WARP_INVERSE_MAP));
    }

    @Test
    void perspective() {
        double[] m = {1.1, 0.2, -2, 0.1, 1.3, 1, 0.004, 0.009, 0.9};
        assertWarpsAlike(
                Warp.transform(source, Transform.perspective(m)),
                out -> Imgproc.warpPerspective(mat(source), out, matrix(3, m), size(SIZE)));
    }

    @Test
    void remap() {
        Image mapX = image(Format.FLOAT, Size.of(25, 35), (x, y, _) -> Double4.all(1.7 * x + 2 * Math.sin(y)));
        Image mapY = image(Format.FLOAT, Size.of(25, 35), (x, y, _) -> Double4.all(0.9 * y - 0.13 * x));
        assertWarpsAlike(
                Warp.remap(source, mapX, mapY),
                out -> Imgproc.remap(mat(source), out, mat(mapX), mat(mapY), Imgproc.INTER_LINEAR));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 5, 8, 12, 14})
    void undistort(int count) {
        double[] camera = {35, 0, 19.3, 0, 33, 15.1, 0, 0, 1};
        double[] all = {0.3, -0.2, 0.02, -0.03, 0.15, 0.1, 0.25, -0.35, 0.04, -0.05, 0.06, 0.07, 0.2, -0.3};
        double[] lens = Arrays.copyOf(all, count);
        assertWarpsAlike(
                Warp.undistort(source, Camera.of(camera).withDistortion(lens)),
                out -> Calib3d.undistort(mat(source), out, matrix(3, camera), matrix(1, lens)));
    }

    @Test
    void fisheye() {
        double[] camera = {25, 0, 19.3, 0, 23, 15.1, 0, 0, 1};
        double[] lens = {0.2, -0.1, 0.05, 0.03};
        assertWarpsAlike(
                Warp.undistort(source, Camera.of(camera).withFisheye(lens)),
                out -> Calib3d.fisheye_undistortImage(
                        mat(source), out, matrix(3, camera), matrix(1, lens), matrix(3, camera), size(SIZE)));
    }

    @ParameterizedTest
    @CsvSource({"PRECISE, 100, 47", "PRECISE, 17, 11", "AREA, 17, 11", "AREA, 40, 10"})
    void resize(Resampling filter, int width, int height) {
        Size size = Size.of(width, height);
        int mode = filter == Resampling.AREA ? Imgproc.INTER_AREA : Imgproc.INTER_LINEAR;
        assertAlike(
                Warp.resize(source, size).withFilter(filter),
                out -> Imgproc.resize(mat(source), out, size(size), 0, 0, mode),
                RESIZE_BOUND);
    }

    private static void assertWarpsAlike(Warp warp, Consumer<Mat> openCv) {
        assertAlike(warp.withFilter(Resampling.PRECISE), openCv, WARP_BOUND);
    }

    private static void assertAlike(Warp warp, Consumer<Mat> openCv, double bound) {
        Mat expected = new Mat();
        openCv.accept(expected);
        assertClose(run(warp), (x, y, _) -> Double4.all(expected.get(y, x)[0]), bound, warp);
    }

    private static Mat mat(Image image) {
        Mat mat = new Mat(image.height(), image.width(), CvType.CV_32F);
        mat.put(0, 0, firstChannel(image));
        return mat;
    }

    private static Mat matrix(int rows, double... numbers) {
        Mat mat = new Mat(rows, numbers.length / rows, CvType.CV_64F);
        mat.put(0, 0, numbers);
        return mat;
    }

    private static org.opencv.core.Size size(Size size) {
        return new org.opencv.core.Size(size.width(), size.height());
    }
}
