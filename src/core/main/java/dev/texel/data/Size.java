package dev.texel.data;

/**
 * The extent of an image, or of a task's index space. Axes that it lacks have the length 1.
 *
 * {@snippet :
 * Image volume = Image.of(Format.FLOAT, Size.of(256, 256, 64));
 * }
 *
 * @param dimensions the number of axes, from 1 to 3
 * @param width the length of x, the axis along which neighbours lie side by side in memory
 * @param height the length of y
 * @param depth the length of z
 */
public record Size(int dimensions, int width, int height, int depth) {
    /** Throws {@link IllegalArgumentException} unless every axis is at least 1 long, and the absent ones exactly 1. */
    public Size {
        if (width < 1 || height < 1 || depth < 1) {
            throw new IllegalArgumentException(
                    "every axis must be at least 1 long, but the size is %d x %d x %d".formatted(width, height, depth));
        }
        if (dimensions < 1 || dimensions > 3 || (dimensions < 2 && height > 1) || (dimensions < 3 && depth > 1)) {
            throw new IllegalArgumentException(
                    "%d x %d x %d is not a size of %d dimensions".formatted(width, height, depth, dimensions));
        }
    }

    /** Returns the size of a row. */
    public static Size of(int width) {
        return new Size(1, width, 1, 1);
    }

    /** Returns the size of a picture. */
    public static Size of(int width, int height) {
        return new Size(2, width, height, 1);
    }

    /** Returns the size of a volume. */
    public static Size of(int width, int height, int depth) {
        return new Size(3, width, height, depth);
    }

    /** Returns the number of pixels. */
    public long count() {
        return Math.multiplyExact((long) width * height, depth);
    }

    @Override
    public String toString() {
        return width + (dimensions > 1 ? " x " + height : "") + (dimensions > 2 ? " x " + depth : "");
    }
}
