package dev.texel.ops.filter;

/** A place along one axis, with pixel centres on integers. Within {@link Point#SNAP} of a centre or a tie, it is on it. */
public sealed interface Coordinate {
    /** Returns the last pixel whose centre is not past the place. */
    int cell();

    /** Returns the fraction of the way from that pixel to the next. */
    double fraction();

    /** Returns the nearest pixel; at a tie, the one with the higher index. */
    int nearest();

    /** Any place at all. */
    record Floating(double value) implements Coordinate {
        @Override
        public int cell() {
            return (int) floor();
        }

        @Override
        public double fraction() {
            double fraction = Point.limited(value) - floor();
            return fraction < Point.SNAP ? 0 : fraction;
        }

        @Override
        public int nearest() {
            return (int) Math.floor(Point.limited(value) + (0.5 + Point.SNAP));
        }

        private double floor() {
            return Math.floor(Point.limited(value) + Point.SNAP);
        }
    }

    /** A place near a pixel, from which a float can count. It snaps only as {@link #plus} is told to. */
    record Offset(int pixel, float offset) implements Coordinate {
        static Offset of(double place) {
            double pixel = Math.rint(place);
            return new Offset((int) pixel, (float) (place - pixel));
        }

        /** Returns the place some way further on, or a pixel's centre if one lies within a distance of that. */
        Offset plus(float way, float snap) {
            float sum = offset + way;
            float whole = (float) Math.rint(sum);
            return new Offset(pixel, Math.abs(sum - whole) < snap ? whole : sum);
        }

        @Override
        public int cell() {
            return pixel + (int) Math.floor(offset);
        }

        @Override
        public double fraction() {
            return offset - (float) Math.floor(offset);
        }

        @Override
        public int nearest() {
            return new Offset(pixel, offset + 0.5f).cell();
        }
    }

    /**
     * A place within {@link #LIMIT} of the origin, in fixed point, which spares a GPU its slow doubles. The fraction is
     * a float.
     */
    record Fixed(long units) implements Coordinate {
        public static final int LIMIT = (1 << 16) - 1;

        private static final int FRACTION_BITS = 47;

        /** Rounding to this many bits snaps to the centres. */
        private static final int KEPT_BITS = 29;

        public static final long SNAP = 1L << (FRACTION_BITS - KEPT_BITS - 1);

        /** Returns a number of pixels in units. */
        public static long unitsOf(double pixels) {
            return Math.round(Math.scalb(pixels, FRACTION_BITS));
        }

        @Override
        public int cell() {
            return (int) ((units + SNAP) >> FRACTION_BITS);
        }

        @Override
        public double fraction() {
            int kept = (int) ((units + SNAP) >> (FRACTION_BITS - KEPT_BITS)) & ((1 << KEPT_BITS) - 1);
            return (float) kept * (1f / (1 << KEPT_BITS));
        }

        @Override
        public int nearest() {
            return new Fixed(units + (1L << (FRACTION_BITS - 1))).cell();
        }
    }
}
