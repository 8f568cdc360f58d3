package dev.texel.data.memory;

import dev.texel.data.Size;
import java.util.List;

/** A box of pixels or elements, given by its first corner and its extent. A buffer's one row can be longer than an int. */
public record Region(long x, int y, int z, long width, int height, int depth) {
    /** Returns all of an image of this size. */
    public static Region of(Size size) {
        return at(0, 0, 0, size);
    }

    public static Region at(int x, int y, int z, Size size) {
        return new Region(x, y, z, size.width(), size.height(), size.depth());
    }

    public long elements() {
        return width * height * depth;
    }

    /** Returns the extent, with as many dimensions as the image that this is a part of. */
    public Size sizeIn(Size whole) {
        return new Size(whole.dimensions(), Math.toIntExact(width), height, depth);
    }

    /** Returns the smallest region that holds this one and another. */
    public Region union(Region other) {
        long left = Math.min(x, other.x);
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

    /** Cuts across the longest axis, which keeps the halves as compact as they can be. */
    public List<Region> halves() {
        long longest = Math.max(width, Math.max(height, depth));
        if (depth == longest) {
            int half = depth / 2;
            return List.of(
                    new Region(x, y, z, width, height, half), new Region(x, y, z + half, width, height, depth - half));
        }
        if (height == longest) {
            int half = height / 2;
            return List.of(
                    new Region(x, y, z, width, half, depth), new Region(x, y + half, z, width, height - half, depth));
        }
        long half = width / 2;
        return List.of(
                new Region(x, y, z, half, height, depth), new Region(x + half, y, z, width - half, height, depth));
    }
}
