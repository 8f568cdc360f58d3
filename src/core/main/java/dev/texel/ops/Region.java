package dev.texel.ops;

import dev.texel.data.Size;
import java.util.List;

/** A box of pixels. */
record Region(Span x, Span y, Span z) {
    static Region of(Size size) {
        return new Region(new Span(0, size.width()), new Span(0, size.height()), new Span(0, size.depth()));
    }

    /** Returns the size, with the dimensions of the image that this is a part of. */
    Size sizeIn(Size whole) {
        return new Size(whole.dimensions(), x.length(), y.length(), z.length());
    }

    boolean isOnePixel() {
        return longest() == 1;
    }

    /** Cuts across the longest axis, since a compact tile needs the least of a turned source. */
    List<Region> halves() {
        if (z.length() == longest()) {
            return z.halves().stream().map(half -> new Region(x, y, half)).toList();
        }
        if (y.length() == longest()) {
            return y.halves().stream().map(half -> new Region(x, half, z)).toList();
        }
        return x.halves().stream().map(half -> new Region(half, y, z)).toList();
    }

    private int longest() {
        return Math.max(x.length(), Math.max(y.length(), z.length()));
    }
}
