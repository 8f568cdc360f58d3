package dev.texel.io.spi;

/** Turns CMYK into RGB, since a fourth channel would be mistaken for alpha. */
public final class Cmyk {
    public static final String WARNING = "CMYK is read as RGB by the plain formula, without a colour profile";

    private Cmyk() {}

    /** Replaces the four inks of each pixel by three colours, in place. Any further channels follow them. */
    public static void toRgb(SampleRow row, int count, int channels, long white) {
        for (int pixel = 0, to = 0; pixel < count; pixel++) {
            int from = pixel * channels;
            long light = white - row.get(from + 3);
            for (int ink = 0; ink < 3; ink++) {
                row.set(to++, SampleRow.stretch(white - row.get(from + ink), white, light));
            }
            for (int extra = 4; extra < channels; extra++) {
                row.set(to++, row.get(from + extra));
            }
        }
    }
}
