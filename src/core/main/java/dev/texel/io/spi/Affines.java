package dev.texel.io.spi;

import java.util.Arrays;

/** Work on the 3 × 4 matrices, row by row, in which files place their voxels. */
public final class Affines {
    private Affines() {}

    public static double[] column(double[] matrix, int index) {
        return new double[] {matrix[index], matrix[4 + index], matrix[8 + index]};
    }

    public static void setColumn(double[] matrix, int index, double[] column) {
        for (int row = 0; row < column.length; row++) {
            matrix[4 * row + index] = column[row];
        }
    }

    public static double dot(double[] a, double[] b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    }

    public static double determinant(double[] matrix) {
        return dot(cross(column(matrix, 0), column(matrix, 1)), column(matrix, 2));
    }

    /** Tells whether the numbers are finite, and the three axes span a volume. */
    public static boolean isUsable(double[] matrix) {
        double volume = determinant(matrix);
        return Arrays.stream(matrix).allMatch(Double::isFinite) && Double.isFinite(volume) && volume != 0;
    }

    /** Gives a picture, or a row, the axes that it lacks: 1 long, and square to its own. */
    public static void complete(double[] matrix, int axes) {
        double[] x = column(matrix, 0);
        if (axes < 2) {
            boolean alongZ = x[0] == 0 && x[1] == 0;
            setColumn(matrix, 1, unit(cross(new double[] {alongZ ? 1 : 0, 0, alongZ ? 0 : 1}, x)));
        }
        if (axes < 3) {
            setColumn(matrix, 2, unit(cross(x, column(matrix, 1))));
        }
    }

    private static double[] cross(double[] a, double[] b) {
        return new double[] {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    }

    private static double[] unit(double[] vector) {
        double length = Math.sqrt(dot(vector, vector));
        return Arrays.stream(vector).map(number -> number / length).toArray();
    }
}
