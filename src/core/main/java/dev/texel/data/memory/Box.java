package dev.texel.data.memory;

/** The elements of a {@link Memory} from a corner on. */
public record Box(long x, int y, int z, long width, int height, int depth) {
    /** Returns the smallest box that holds this one and another. */
    public Box union(Box other) {
        long left = Math.min(x, other.x);
        int top = Math.min(y, other.y);
        int front = Math.min(z, other.z);
        return new Box(
                left,
                top,
                front,
                Math.max(x + width, other.x + other.width) - left,
                Math.max(y + height, other.y + other.height) - top,
                Math.max(z + depth, other.z + other.depth) - front);
    }

    public long elements() {
        return width * height * depth;
    }
}
