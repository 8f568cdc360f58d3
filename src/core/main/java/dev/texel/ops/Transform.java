package dev.texel.ops;

import dev.texel.data.Size;
import dev.texel.ops.chunk.Dimensionality;
import dev.texel.ops.warp.ProjectiveMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * A matrix that takes a place in the source to its place in the result. As in OpenCV, it is given row by row, it acts
 * on (x, y) or (x, y, z), and pixel centres lie on integers. Transforms compose, so that several steps cost one
 * resampling.
 *
 * {@snippet :
 * Transform shear = Transform.affine(1, 0.25, 0, 0, 1, 0).then(Transform.scaling(2, 2));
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

    /** Returns a shift by (x, y) or (x, y, z). */
    public static Transform translation(double... by) {
        return by.length == 2
                ? affine(1, 0, by[0], 0, 1, by[1])
                : affine(1, 0, 0, triple(by)[0], 0, 1, 0, by[1], 0, 0, 1, by[2]);
    }

    /** Returns a scaling about the origin, with a factor for x and y, or for x, y and z. */
    public static Transform scaling(double... by) {
        return by.length == 2
                ? affine(by[0], 0, 0, 0, by[1], 0)
                : affine(triple(by)[0], 0, 0, 0, 0, by[1], 0, 0, 0, 0, by[2], 0);
    }

    /** Returns a turn of a picture about the origin, counter-clockwise when y points down. */
    public static Transform rotation(double degrees) {
        double[] m = rotation(Axis.Z, -degrees).numbers;
        return affine(m[0], m[1], 0, m[4], m[5], 0);
    }

    /** Returns a turn of a volume about an axis, by the right-hand rule: about z, it takes x towards y. */
    public static Transform rotation(Axis axis, double degrees) {
        // Whole quarter turns have a sine and a cosine of exactly 0 or ±1.
        DoubleUnaryOperator exact = degrees % 90 == 0 ? Math::rint : value -> value;
        double cos = exact.applyAsDouble(StrictMath.cos(Math.toRadians(degrees)));
        double sin = exact.applyAsDouble(StrictMath.sin(Math.toRadians(degrees)));
        return switch (axis) {
            case X -> affine(1, 0, 0, 0, 0, cos, -sin, 0, 0, sin, cos, 0);
            case Y -> affine(cos, 0, sin, 0, 0, 1, 0, 0, -sin, 0, cos, 0);
            case Z -> affine(cos, -sin, 0, 0, sin, cos, 0, 0, 0, 0, 1, 0);
        };
    }

    /**
     * Returns the transform that does this one and then another. With one of a volume, that of a picture leaves z alone.
     *
     * @throws IllegalArgumentException for a perspective and a volume's matrix, or the inverse of a singular one
     */
    public Transform then(Transform next) {
        int length = Math.max(numbers.length, next.numbers.length);
        if (length == 12 && Math.min(numbers.length, next.numbers.length) == 9) {
            throw new IllegalArgumentException(
                    "a perspective is for pictures, so it cannot be joined to a volume's matrix");
        }
        return of(next.forwards().after(forwards()), length);
    }

    /**
     * Returns the matrix from the source to the result, row by row: 6, 9 or 12 numbers.
     *
     * @throws IllegalArgumentException if this is the inverse of a singular one
     */
    public double[] matrix() {
        return inverted ? of(forwards(), numbers.length).numbers : numbers.clone();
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
        return backwards();
    }

    ProjectiveMatrix backwards() {
        return inverted ? given() : inverseOfGiven();
    }

    /** Returns the transform whose matrix takes the result to the source, for images of this size. */
    static Transform ofBackwards(ProjectiveMatrix matrix, Size source) {
        boolean volume = Dimensionality.of(source) == Dimensionality.VOLUME;
        return of(matrix, volume ? 12 : matrix.isAffine() ? 6 : 9).inverse();
    }

    private static Transform of(ProjectiveMatrix m, int length) {
        double[] numbers = switch (length) {
            case 6 -> ProjectiveMatrix.numbers(List.of(m.x(), m.y()), 0, 1, 3);
            case 9 -> ProjectiveMatrix.numbers(List.of(m.x(), m.y(), m.w()), 0, 1, 3);
            default -> ProjectiveMatrix.numbers(List.of(m.x(), m.y(), m.z()), 0, 1, 2, 3);
        };
        return new Transform(finiteCopy("matrix", numbers), false);
    }

    private ProjectiveMatrix forwards() {
        return inverted ? inverseOfGiven() : given();
    }

    private ProjectiveMatrix inverseOfGiven() {
        return given().inverse()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the matrix %s is singular: it flattens the image, so it has no inverse"
                                .formatted(Arrays.toString(numbers))));
    }

    private ProjectiveMatrix given() {
        double[] m = numbers;
        return switch (m.length) {
            case 6 -> ProjectiveMatrix.ofPlane(m[0], m[1], m[2], m[3], m[4], m[5], 0, 0, 1);
            case 9 -> ProjectiveMatrix.ofPlane(m);
            default -> ProjectiveMatrix.ofSpace(m);
        };
    }

    private static double[] triple(double[] numbers) {
        if (numbers.length != 3) {
            throw new IllegalArgumentException("give 2 numbers for a picture or 3 for a volume, not " + numbers.length);
        }
        return numbers;
    }

    static double[] finiteCopy(String name, double... numbers) {
        if (!Arrays.stream(numbers).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException(
                    "the %s must be finite, not %s".formatted(name, Arrays.toString(numbers)));
        }
        return numbers.clone();
    }
}
