package dev.texel.ops.filter;

import dev.texel.data.Pixel;
import dev.texel.kernel.Kernel;

/** Where a filter reads. Its x and y may {@linkplain SliceShift differ between the slices} that it blends. */
public interface Place {
    Coordinate x(int slice);

    Coordinate y(int slice);

    Coordinate z();

    /** Tells whether neighbouring pixels of the result have some coordinates in common, and so a border's work too. */
    default boolean isAligned() {
        return false;
    }

    /** A place of which that is true. */
    record Aligned(Place place) implements Place {
        @Override
        public Coordinate x(int slice) {
            return place.x(slice);
        }

        @Override
        public Coordinate y(int slice) {
            return place.y(slice);
        }

        @Override
        public Coordinate z() {
            return place.z();
        }

        @Override
        public boolean isAligned() {
            return true;
        }
    }

    /** A point of a picture. */
    record InPlane(Coordinate across, Coordinate down) implements Place {
        @Override
        public Coordinate x(int slice) {
            return across;
        }

        @Override
        public Coordinate y(int slice) {
            return down;
        }

        @Override
        public Coordinate z() {
            return new Coordinate.Fixed(0);
        }
    }

    /** A point in double precision. */
    record Floating(Point point, SliceShift shift) implements Place {
        @Override
        public Coordinate x(int slice) {
            return new Coordinate.Floating(shift.in(slice, point).x());
        }

        @Override
        public Coordinate y(int slice) {
            return new Coordinate.Floating(shift.in(slice, point).y());
        }

        @Override
        public Coordinate z() {
            return new Coordinate.Floating(point.z());
        }
    }

    /** A point in {@linkplain Coordinate.Fixed fixed point}, whose x and y are the same in every slice. */
    record Fixed(long across, long down, long back) implements Place {
        Fixed plus(Fixed other) {
            return new Fixed(across + other.across, down + other.down, back + other.back);
        }

        Fixed times(int factor) {
            return new Fixed(across * factor, down * factor, back * factor);
        }

        @Override
        public Coordinate x(int slice) {
            return new Coordinate.Fixed(across);
        }

        @Override
        public Coordinate y(int slice) {
            return new Coordinate.Fixed(down);
        }

        @Override
        public Coordinate z() {
            return new Coordinate.Fixed(back);
        }
    }

    /** A point in fixed point, whose x and y are given for slice 0, and are less by a step in each further one. */
    record Shifted(Fixed first, long stepX, long stepY) implements Place {
        @Override
        public Coordinate x(int slice) {
            return new Coordinate.Fixed(first.across() - slice * stepX);
        }

        @Override
        public Coordinate y(int slice) {
            return new Coordinate.Fixed(first.down() - slice * stepY);
        }

        @Override
        public Coordinate z() {
            return first.z();
        }
    }

    /** Gives a source's value at a place. */
    @FunctionalInterface
    interface Filter extends Kernel {
        Pixel at(Place place);
    }
}
