package dev.texel.ops;

import dev.texel.data.Size;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.warp.MatrixRow;
import dev.texel.ops.warp.ProjectiveMatrix;
import java.util.Arrays;

/**
 * A matrix that takes a place in the source to its place in the result. As in OpenCV, it is given row by row, it acts
 * on (x, y) or (x, y, z), and pixel centres lie on integers.
 *
 * {@snippet :
 * Transform shear = Transform.affine(1, 0.25, 0, 0, 1, 0);
 * Warp slanted = Warp.transform(Image.of(Format.GREY8, 640, 480), shear).expanded();
 * }
 */
public final class Transform {
    private final double[] numbers;
    private final boolean inverted;

    private Transform(double[] numbers, boolean inverted) {
        this.numbers = numbers;
        this.inverted = inverted;
    }

    /** Returns the transform of a 2 × 3 matrix for a picture, or of a 3 × 4 matrix for a volume. */
    public static Transform affine(double... matrix) {
        if (matrix.length != 6 && matrix.length != 12) {
            throw new IllegalArgumentException(
                    "an affine matrix has 6 numbers for a picture or 12 for a volume, not " + matrix.length);
        }
        return new Transform(finiteCopy("matrix", matrix), false);
    }

    /** Returns the transform of a 3 × 3 homography, for a picture. */
    public static Transform perspective(double... matrix) {
        if (matrix.length != 9) {
            throw new IllegalArgumentException("a perspective matrix has 9 numbers, not " + matrix.length);
        }
        return new Transform(finiteCopy("matrix", matrix), false);
    }

    /**
     * Returns the transform for which the matrix takes the result to the source, as with OpenCV's {@code
     * WARP_INVERSE_MAP}. Such a matrix is used as it is, and may be singular.
     */
    public Transform inverse() {
        return new Transform(numbers, !inverted);
    }

    @Override
    public String toString() {
        return (inverted ? "the inverse of " : "") + Arrays.toString(numbers);
    }

    String kind() {
        return numbers.length == 9 ? "perspective" : "affine";
    }

    /** Returns the matrix from the result to a source of this size. */
    ProjectiveMatrix backwards(Size source) {
        if ((numbers.length == 12) != (Dimensionality.of(source) == Dimensionality.VOLUME)) {
            String fix = numbers.length == 12 ? "a picture takes 6 or 9" : "a volume takes an affine matrix of 12";
            throw new IllegalArgumentException(
                    "the matrix has %d numbers, but the image is %s: %s".formatted(numbers.length, source, fix));
        }
        if (inverted) {
            return matrix();
        }
        return matrix().inverse()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the matrix %s is singular: it flattens the image, so it has no inverse".formatted(this)));
    }

    private ProjectiveMatrix matrix() {
        double[] m = numbers;
        return switch (m.length) {
            case 6 -> ProjectiveMatrix.ofPlane(m[0], m[1], m[2], m[3], m[4], m[5], 0, 0, 1);
            case 9 -> ProjectiveMatrix.ofPlane(m);
            default -> ProjectiveMatrix.affine(row(0), row(4), row(8));
        };
    }

    private MatrixRow row(int first) {
        return new MatrixRow(numbers[first], numbers[first + 1], numbers[first + 2], numbers[first + 3]);
    }

    static double[] finiteCopy(String name, double... numbers) {
        if (!Arrays.stream(numbers).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException(
                    "the %s must be finite, not %s".formatted(name, Arrays.toString(numbers)));
        }
        return numbers.clone();
    }
}
