package dev.texel.data;

/**
 * A box of pixels, given by its first corner and its lengths.
 *
 * {@snippet :
 * Region corner = Region.at(10, 20, 0, Size.of(64, 64));
 * }
 *
 * @param x the first column
 * @param y the first row
 * @param z the first slice
 * @param width the number of columns
 * @param height the number of rows
 * @param depth the number of slices
 */
public record Region(int x, int y, int z, int width, int height, int depth) {
    /** Throws {@link IllegalArgumentException} unless every side is at least 1 long. */
    public Region {
        if (width < 1 || height < 1 || depth < 1) {
            throw new IllegalArgumentException(
                    "every side of a region must be at least 1 long, not %d x %d x %d".formatted(width, height, depth));
        }
    }

    /** Returns all of an image of this size. */
    public static Region of(Size size) {
        return at(0, 0, 0, size);
    }

    /** Returns the region of this size that starts at this place. */
    public static Region at(int x, int y, int z, Size size) {
        return new Region(x, y, z, size.width(), size.height(), size.depth());
    }

    /** Returns the number of pixels. */
    public long count() {
        return Math.multiplyExact((long) width * height, depth);
    }

    /** Returns the size, with as many dimensions as the image that this is a part of. */
    public Size sizeIn(Size whole) {
        return new Size(whole.dimensions(), width, height, depth);
    }

    /** Tells whether an image of this size has all of these pixels. */
    public boolean isWithin(Size size) {
        return Math.min(x, Math.min(y, z)) >= 0
                && x <= size.width() - width
                && y <= size.height() - height
                && z <= size.depth() - depth;
    }

    /** Returns the smallest region that holds both this and another. */
    public Region union(Region other) {
        int left = Math.min(x, other.x);
        int top = Math.min(y, other.y);
        int front = Math.min(z, other.z);
        return new Region(
                left,
                top,
                front,
                Math.max(x + width, other.x + other.width) - left,
                Math.max(y + height, other.y + other.height) - top,
                Math.max(z + depth, other.z + other.depth) - front);
    }

    @Override
    public String toString() {
        return "%d x %d%s at (%d, %d, %d)".formatted(width, height, depth > 1 ? " x " + depth : "", x, y, z);
    }
}
