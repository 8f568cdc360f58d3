package dev.texel.io.nifti;

import static dev.texel.io.nifti.NiftiField.*;

import dev.texel.data.Geometry;
import dev.texel.io.spi.Affines;

/** A placement with no shear, as a header has it: a quaternion, the spacing, an offset, and perhaps a mirror in z. */
final class Qform {
    /** Axes count as square to within what six printed digits of DICOM's cosines leave. */
    private static final double MAX_COSINE = 1e-5;

    private Qform() {}

    static double[] read(NiftiHeader fields, double[] spacing) {
        double b = fields.get(QUATERN, 0);
        double c = fields.get(QUATERN, 1);
        double d = fields.get(QUATERN, 2);
        double rest = b * b + c * c + d * d;
        // The root would turn the rounding of a half turn's three numbers into a tilt.
        double a = 1 - rest < 3 * (fields.isVersion2() ? Math.ulp(1.0) : Math.ulp(1f)) ? 0 : Math.sqrt(1 - rest);
        double s = 2 / (a * a + rest);
        double[][] rotation = {
            {1 - s * (c * c + d * d), s * (b * c - a * d), s * (b * d + a * c)},
            {s * (b * c + a * d), 1 - s * (b * b + d * d), s * (c * d - a * b)},
            {s * (b * d - a * c), s * (c * d + a * b), 1 - s * (b * b + c * c)}
        };
        double[] steps = {spacing[0], spacing[1], fields.get(PIXDIM, 0) < 0 ? -spacing[2] : spacing[2]};
        double[] matrix = new double[12];
        for (int i = 0; i < 9; i++) {
            matrix[i / 3 * 4 + i % 3] = rotation[i / 3][i % 3] * steps[i % 3];
        }
        Affines.setColumn(matrix, 3, fields.get(QOFFSET));
        return matrix;
    }

    static boolean holds(Geometry geometry) {
        double[] matrix = geometry.withSpacing(1, 1, 1).matrix();
        for (int i = 0; i < 3; i++) {
            if (Math.abs(Affines.dot(Affines.column(matrix, i), Affines.column(matrix, (i + 1) % 3))) > MAX_COSINE) {
                return false;
            }
        }
        return true;
    }

    static void write(Geometry geometry, NiftiHeader fields) {
        double mirror = Math.signum(Affines.determinant(geometry.matrix()));
        double[] r = geometry.direction();
        for (int i = 2; i < 9; i += 3) {
            r[i] *= mirror;
        }
        // Each row is the quaternion times one of its own four numbers. That of the largest loses the fewest digits.
        double[][] multiples = {
            {1 + r[0] + r[4] + r[8], r[7] - r[5], r[2] - r[6], r[3] - r[1]},
            {r[7] - r[5], 1 + r[0] - r[4] - r[8], r[1] + r[3], r[2] + r[6]},
            {r[2] - r[6], r[1] + r[3], 1 - r[0] + r[4] - r[8], r[5] + r[7]},
            {r[3] - r[1], r[2] + r[6], r[5] + r[7], 1 - r[0] - r[4] + r[8]}
        };
        int best = 0;
        for (int i = 1; i < 4; i++) {
            best = multiples[i][i] > multiples[best][best] ? i : best;
        }
        double[] q = multiples[best];
        double length = Math.copySign(Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]), q[0]);
        fields.set(QUATERN, q[1] / length, q[2] / length, q[3] / length);
        fields.set(QOFFSET, geometry.origin());
        fields.setAt(PIXDIM, 0, mirror);
    }
}
