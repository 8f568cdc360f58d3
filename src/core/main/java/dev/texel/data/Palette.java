package dev.texel.data;

import java.util.List;

/**
 * The colours in which the numbers of one channel are shown.
 *
 * {@snippet :
 * Palette classes = new Palette(List.of(new Int4(0, 0, 0, 65535), new Int4(65535, 0, 0, 65535)), false);
 * }
 *
 * @param colours red, green, blue and opacity for each index, from 0 to 65,535
 * @param isForDisplay whether the numbers are intensities, which may be blended, and which the colours span from 0 to
 *     white. Otherwise they are indices, and an operation that blends takes their colours
 */
public record Palette(List<Int4> colours, boolean isForDisplay) {
    /** Throws {@link IllegalArgumentException} unless there are 1 to 65,536 colours. */
    public Palette {
        colours = List.copyOf(colours);
        if (colours.isEmpty() || colours.size() > 1 << 16) {
            throw new IllegalArgumentException("a palette has 1 to 65,536 colours, not " + colours.size());
        }
    }

    /** Tells whether every colour is opaque. */
    public boolean isOpaque() {
        return colours.stream().allMatch(colour -> colour.w() == 0xffff);
    }

    @Override
    public String toString() {
        return (isForDisplay ? "a display table of " : "a palette of ") + colours.size() + " colours";
    }
}
