package dev.texel.examples;

import dev.texel.data.Image;

/** Prints small images on a terminal. */
final class Show {
    private static final String SHADES = " .:-=+*#%@";

    private Show() {}

    /** Prints the stored numbers of a picture's first channel. */
    static void numbers(String title, Image image) {
        IO.println(title);
        for (int y = 0; y < image.height(); y++) {
            for (int x = 0; x < image.width(); x++) {
                System.out.printf("%8.2f", image.getDouble(x, y));
            }
            IO.println();
        }
        IO.println();
    }

    /** Draws a picture's first channel from 0 to 1. Characters are tall, so every other row is left out. */
    static void picture(String title, Image image) {
        IO.println(title);
        for (int y = 0; y < image.height(); y += 2) {
            for (int x = 0; x < image.width(); x++) {
                int shade = Math.round(Math.clamp(image.get(x, y), 0, 1) * (SHADES.length() - 1));
                IO.print(SHADES.charAt(shade));
            }
            IO.println();
        }
        IO.println();
    }
}
