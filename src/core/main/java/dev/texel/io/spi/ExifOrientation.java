package dev.texel.io.spi;

import dev.texel.data.Size;

/**
 * Where the pixels of a stored picture go, so that it stands upright.
 *
 * @param code the value of EXIF's and TIFF's tag, from 1 to 8; any other counts as 1
 * @param width the stored width
 * @param height the stored height
 */
public record ExifOrientation(long code, int width, int height) {
    public ExifOrientation {
        code = code < 1 || code > 8 ? 1 : code;
    }

    public boolean transposes() {
        return code >= 5;
    }

    public Size upright() {
        return transposes() ? Size.of(height, width) : Size.of(width, height);
    }

    /** Returns the number of the upright pixel for a stored one. */
    public long index(int x, int y) {
        long along = code == 3 || code == 2 || code == 7 || code == 8 ? width - 1 - x : x;
        long down = code == 3 || code == 4 || code == 6 || code == 7 ? height - 1 - y : y;
        return transposes() ? along * height + down : down * width + along;
    }

    /** Returns how far apart the neighbours in a stored row end up. */
    public long step() {
        return index(1, 0) - index(0, 0);
    }
}
