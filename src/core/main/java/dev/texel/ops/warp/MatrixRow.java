package dev.texel.ops.warp;

import static dev.texel.ops.filter.Coordinate.Fixed.unitsOf;
import static java.lang.Integer.toUnsignedLong;

import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.ops.filter.Coordinate;
import dev.texel.ops.filter.Point;

/** One row of a homogeneous matrix: the factors of x, y and z, and a constant. */
public record MatrixRow(double x, double y, double z, double constant) {
    static final MatrixRow X = new MatrixRow(1, 0, 0, 0);
    static final MatrixRow Y = new MatrixRow(0, 1, 0, 0);
    static final MatrixRow Z = new MatrixRow(0, 0, 1, 0);
    static final MatrixRow ONE = new MatrixRow(0, 0, 0, 1);

    /** Turns -0 into 0, so that rows of equal numbers are equal. */
    public MatrixRow {
        x += 0.0;
        y += 0.0;
        z += 0.0;
        constant += 0.0;
    }

    /** The terms that do not depend on x are added first, so that the pixels of one row can share their sum. */
    double at(double atX, double atY) {
        return Math.fma(x, atX, Math.fma(y, atY, constant));
    }

    double at(double atX, double atY, double atZ) {
        return Math.fma(x, atX, Math.fma(y, atY, Math.fma(z, atZ, constant)));
    }

    double get(int column) {
        return switch (column) {
            case 0 -> x;
            case 1 -> y;
            case 2 -> z;
            default -> constant;
        };
    }

    MatrixRow plus(MatrixRow other) {
        return new MatrixRow(x + other.x, y + other.y, z + other.z, constant + other.constant);
    }

    MatrixRow plus(double shift) {
        return new MatrixRow(x, y, z, constant + shift);
    }

    MatrixRow withConstant(double other) {
        return new MatrixRow(x, y, z, other);
    }

    MatrixRow times(double factor) {
        return new MatrixRow(x * factor, y * factor, z * factor, constant * factor);
    }

    MatrixRow dividedBy(double divisor) {
        return new MatrixRow(x / divisor, y / divisor, z / divisor, constant / divisor);
    }

    MatrixRow rounded() {
        return new MatrixRow(Math.rint(x), Math.rint(y), Math.rint(z), Math.rint(constant));
    }

    /** Returns a bound on the size of {@link #at} and of its partial sums, over the pixels of an image. */
    double reach(Size size) {
        return Math.abs(x) * size.width()
                + Math.abs(y) * size.height()
                + Math.abs(z) * size.depth()
                + Math.abs(constant);
    }

    /** Tells whether this takes every pixel of an image to a whole number that an int holds. */
    boolean isIntegral(Size size) {
        return plus(rounded().times(-1)).reach(size) <= Point.SNAP && reach(size) <= Point.FAR;
    }

    /** Tells whether this takes every pixel of an image to a number from 0 to a limit. */
    boolean staysWithin(int limit, Size size) {
        double middle = at((size.width() - 1) / 2.0, (size.height() - 1) / 2.0, (size.depth() - 1) / 2.0);
        double spread =
                Math.abs(x) * (size.width() - 1) + Math.abs(y) * (size.height() - 1) + Math.abs(z) * (size.depth() - 1);
        return Math.abs(middle - limit / 2.0) + spread / 2 <= limit / 2.0 + Point.SNAP;
    }

    InFloat inFloat() {
        return new InFloat((float) x, (float) y, (float) z, (float) constant);
    }

    InInt inInt() {
        MatrixRow whole = rounded();
        return new InInt((int) whole.x, (int) whole.y, (int) whole.z, (int) whole.constant);
    }

    InFixed inFixed() {
        return new InFixed(unitsOf(x), unitsOf(y), unitsOf(z), unitsOf(constant));
    }

    record InFixed(long x, long y, long z, long constant) {
        /** Returns this row for indices that count from a region's corner. */
        InFixed from(Region corner) {
            return new InFixed(x, y, z, at(corner.x(), corner.y(), corner.z()));
        }

        /**
         * No index is negative, which spares a GPU the products with their signs. The snap is added once for a row, and
         * the compiler cancels its subtraction against the addition that each coordinate makes.
         */
        long at(int atX, int atY, int atZ) {
            long row = y * toUnsignedLong(atY) + (z * toUnsignedLong(atZ) + (constant + Coordinate.Fixed.SNAP));
            return x * toUnsignedLong(atX) + row - Coordinate.Fixed.SNAP;
        }
    }

    record InFloat(float x, float y, float z, float constant) {
        float at(int atX, int atY) {
            return Math.fma(x, (float) atX, Math.fma(y, (float) atY, constant));
        }

        float at(int atX, int atY, int atZ) {
            return Math.fma(x, (float) atX, Math.fma(y, (float) atY, Math.fma(z, (float) atZ, constant)));
        }
    }

    record InInt(int x, int y, int z, int constant) {
        int at(int atX, int atY, int atZ) {
            return x * atX + (y * atY + (z * atZ + constant));
        }
    }
}
