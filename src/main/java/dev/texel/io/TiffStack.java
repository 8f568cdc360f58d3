package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a program says of its stack in the first page's tags. Some list only that page, and append the others' samples. */
final class TiffStack {
    private static final Pattern TIFFFILE_SHAPE = Pattern.compile("\"shape\": \\[(\\d[\\d, ]*)]");

    private final TiffDirectory tags;
    private final String description;

    TiffStack(TiffDirectory tags) throws IOException {
        this.tags = tags;
        this.description = new String(tags.bytes(TiffTag.DESCRIPTION), ISO_8859_1);
    }

    /** Returns the number of slices that MetaMorph, tifffile or ImageJ states, or 1. */
    long slices(TiffPage first) {
        if (tags.has(TiffTag.METAMORPH_PLANES)) {
            return tags.count(TiffTag.METAMORPH_PLANES);
        }
        Matcher shape = TIFFFILE_SHAPE.matcher(description);
        if (description.contains("\"truncated\": true") && shape.find()) {
            double samples = Arrays.stream(shape.group(1).split("[, ]+"))
                    .mapToDouble(Double::parseDouble)
                    .reduce(1, (a, b) -> a * b);
            return (long) (samples / first.orientation.upright().count() / first.colours.samples);
        }
        return imageJ("images");
    }

    /** Tells whether this many slices run along more than one of channels, depth and time. */
    boolean hasSeveralAxes(int depth) {
        return imageJ("channels") > 1 ? depth > imageJ("channels") : imageJ("slices") > 1 && imageJ("frames") > 1;
    }

    private long imageJ(String key) {
        Matcher value = Pattern.compile("\n" + key + "=(\\d{1,18})").matcher(description);
        return description.startsWith("ImageJ=") && value.find() ? Long.parseLong(value.group(1)) : 1;
    }
}
