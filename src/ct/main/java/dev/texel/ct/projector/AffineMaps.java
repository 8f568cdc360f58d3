package dev.texel.ct.projector;

import dev.texel.ct.geometry.Basis;
import dev.texel.ct.geometry.Vec3;
import dev.texel.data.Codec;
import dev.texel.data.Elements;
import dev.texel.data.Float4;
import java.util.List;
import java.util.function.UnaryOperator;

/** A 3 × 4 matrix for each view, in floats, for kernels to read. */
record AffineMaps(Elements<Float4> rows) {
    /** One view's matrix. */
    record Matrix3x4(Float4 x, Float4 y, Float4 z) {
        Float4 apply(float a, float b) {
            return new Float4(row(x, a, b), row(y, a, b), row(z, a, b), 0);
        }

        private static float row(Float4 row, float a, float b) {
            return Math.fma(b, row.y(), Math.fma(a, row.x(), row.w()));
        }
    }

    /** Tabulates functions that are affine. */
    static AffineMaps of(List<UnaryOperator<Vec3>> maps) {
        Elements<Float4> rows = Elements.allocate(Codec.ofFloat4(), 3L * maps.size());
        long next = 0;
        for (UnaryOperator<Vec3> map : maps) {
            Vec3 origin = map.apply(Vec3.ZERO);
            double[] a = map.apply(Basis.UNIT.a()).minus(origin).toArray();
            double[] b = map.apply(Basis.UNIT.b()).minus(origin).toArray();
            double[] c = map.apply(Basis.UNIT.c()).minus(origin).toArray();
            for (int i = 0; i < 3; i++) {
                rows.set(next++, new Float4((float) a[i], (float) b[i], (float) c[i], (float) origin.toArray()[i]));
            }
        }
        return new AffineMaps(rows);
    }

    Matrix3x4 get(int view) {
        int first = 3 * view;
        return new Matrix3x4(rows.get(first), rows.get(first + 1), rows.get(first + 2));
    }
}
