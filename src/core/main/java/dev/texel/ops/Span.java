package dev.texel.ops;

import java.util.List;

/** A run of pixels along one axis. One that passes the end of its image goes on at the beginning. */
record Span(int start, int length) {
    int last() {
        return start + length - 1;
    }

    List<Span> halves() {
        return List.of(new Span(start, length / 2), new Span(start + length / 2, length - length / 2));
    }

    /** Returns the one or two runs that make up this one, in an image of this length. */
    List<Span> unwrapped(int imageLength) {
        int before = imageLength - start;
        return length <= before ? List.of(this) : List.of(new Span(start, before), new Span(0, length - before));
    }

    /** Returns where one of the {@link #unwrapped} runs begins within this one. */
    int offsetOf(Span piece) {
        return piece.start == start ? 0 : length - piece.length;
    }
}
