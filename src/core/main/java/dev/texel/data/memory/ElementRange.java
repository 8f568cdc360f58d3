package dev.texel.data.memory;

/** The elements of a {@link Memory} that a transfer moves. A buffer's one row can be longer than an int. */
public record ElementRange(long x, int y, int z, long width, int height, int depth) {
    public long elements() {
        return width * height * depth;
    }

    /** Returns the smallest range that holds this one and another. */
    public ElementRange union(ElementRange other) {
        long left = Math.min(x, other.x);
        int top = Math.min(y, other.y);
        int front = Math.min(z, other.z);
        return new ElementRange(
                left,
                top,
                front,
                Math.max(x + width, other.x + other.width) - left,
                Math.max(y + height, other.y + other.height) - top,
                Math.max(z + depth, other.z + other.depth) - front);
    }
}
