package dev.texel.texture.unit;

import static dev.texel.texture.unit.Tap.QUAD;

/** From a direction to a face, and from a face's edge to its neighbour. Faces are ordered +x, -x, +y, -y, +z, -z. */
final class Cubemap {
    static final int FACES = 6;

    private Cubemap() {}

    /**
     * Projects a direction onto the cube whose faces start at {@code firstFace}, scaling it as CUDA's compiled kernels
     * do.
     */
    static FixedCoordinates project(float x, float y, float z, int firstFace) {
        float scale = reciprocal(Math.max(Math.max(rank(x), rank(y)), Math.max(rank(z), 0)));
        OnFace point = OnFace.of(flush(x * scale), flush(y * scale), flush(z * scale));
        return new FixedCoordinates(fix(point.s()), fix(point.t()), 0, firstFace, point.face());
    }

    /** Returns a component's magnitude, or -1 for a NaN, so that a NaN is never the largest. */
    private static float rank(float component) {
        return Float.isNaN(component) ? -1 : Math.abs(component);
    }

    private static float flush(float product) {
        return Math.abs(product) < Float.MIN_NORMAL ? 0 : product;
    }

    /** Returns {@code (s + 1) / 2} with no rounding but the fixed point's own. */
    private static int fix(float s) {
        int half = AxisAddressing.ONE / 2;
        return AxisAddressing.clamp(AxisAddressing.floor(s * half), -half, half) + half;
    }

    /** The GPU's approximate reciprocal: a quadratic in each of 128 segments, whose squarer drops low bits. */
    static float reciprocal(float value) {
        int bits = Float.floatToRawIntBits(value);
        int row = 3 * ((bits >> 16) & 127);
        int t = bits & 0xffff;
        int square = 0;
        for (int i = 0; i < 16; i++) {
            square += ((t >> i) & 1) * (((1 << (2 * i)) >> 17) + (((t & ((1 << i) - 1)) << (i + 1)) >> 17));
        }
        long sum = ((long) MeasuredTables.RECIPROCAL[row] << 13)
                + 2023
                - (long) MeasuredTables.RECIPROCAL[row + 1] * t
                + (long) MeasuredTables.RECIPROCAL[row + 2] * square;
        int scaled = Float.floatToRawIntBits((float) (int) (sum >> 15)) + ((103 - (bits >> 23)) << 23);
        float unlessTiny = value > 0x1p126f ? 0 : Float.intBitsToFloat(scaled);
        return value < Float.MIN_NORMAL ? Float.POSITIVE_INFINITY : unlessTiny;
    }

    /**
     * Returns the texel for a tap that may be one past its face's edge, and so lie on the neighbouring face. In units
     * of half a texel, such a tap is moved back onto the edge, and then one unit down the side of the cube, which is
     * the centre of the texel that it reads.
     */
    static FaceTexel adjoining(int face, int x, int y, int last) {
        int side = last + 1;
        int s = AxisAddressing.clamp(2 * x - last, -side, side);
        int t = AxisAddressing.clamp(2 * y - last, -side, side);
        int major = isOutside(x, last) || isOutside(y, last) ? last : side;
        int sign = (face & 1) == 0 ? 1 : -1;
        int axis = face >> 1;
        OnFace point = OnFace.of(
                (float) pick(axis, sign * major, s, sign * s), (float) pick(axis, -t, sign * major, -t), (float)
                        pick(axis, -sign * s, sign * t, sign * major));
        return new FaceTexel(index(point.s(), last), index(point.t(), last), point.face());
    }

    private static int pick(int axis, int forX, int forY, int forZ) {
        int unlessX = axis == 1 ? forY : forZ;
        return axis == 0 ? forX : unlessX;
    }

    /** Returns the index of the texel with this centre. The clamp matters only past a corner, whose tap is dropped. */
    private static int index(float centre, int last) {
        return AxisAddressing.clamp(((int) centre + last) >> 1, 0, last);
    }

    private static boolean isOutside(int index, int last) {
        return index < 0 || index > last;
    }

    /**
     * Drops the tap, if any, that lies past a corner, and shares its weight among the other three, which are then
     * {@linkplain Tap#live live}.
     */
    static Tap withoutCorner(Tap tap, int which, Weights weights, int x0, int y0, int last) {
        boolean atCorner = (x0 < 0 || x0 == last) && (y0 < 0 || y0 == last);
        int corner = (x0 < 0 ? 0 : 1) + (y0 < 0 ? 0 : 2);
        int dropped = atCorner ? weights.get(corner) : 0;
        int third = ((dropped + 1) * 171) >> 9; // a division by 3, for numbers below 512
        int gain = (which ^ corner) == QUAD - 1 ? dropped - 2 * third : third;
        int weight = tap.weight() + (which == corner ? -dropped : gain);
        int reach = which == corner ? 0 : 1;
        return new Tap(tap.texel(), weight, tap.share(), atCorner ? reach : tap.alongX(), atCorner ? 1 : tap.alongY());
    }

    /** A texel of a cube. */
    record FaceTexel(int x, int y, int face) {}

    private record OnFace(int face, float s, float t) {
        /** Ties go to z, then y. */
        static OnFace of(float x, float y, float z) {
            if (rank(z) >= rank(x) && rank(z) >= rank(y)) {
                return new OnFace(z < 0 ? 5 : 4, z < 0 ? -x : x, -y);
            }
            if (rank(y) >= rank(x)) {
                return new OnFace(y < 0 ? 3 : 2, x, y < 0 ? -z : z);
            }
            return new OnFace(x < 0 ? 1 : 0, x < 0 ? z : -z, -y);
        }
    }
}
