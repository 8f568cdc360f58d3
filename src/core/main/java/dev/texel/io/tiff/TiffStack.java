package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** What ImageJ, MetaMorph, OME or tifffile says of the slices of a stack, in the first page's tags. */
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
        if (description.contains("\"truncated\": true") && shape().findAny().isPresent()) {
            double samples = shape().reduce(1, (a, b) -> a * b);
            return (long) (samples / first.orientation.upright().count() / first.colours.samples);
        }
        return imageJ("images");
    }

    /** Tells whether ImageJ, OME or tifffile says that the slices are channels, or run along several axes. */
    boolean isHyperstack(TiffPage first) {
        int samples = first.colours.samples;
        long longAxes = shape().filter(length -> length > 1).count();
        return imageJ("channels") > 1
                || (imageJ("slices") > 1 && imageJ("frames") > 1)
                || ome("SizeC") > samples
                || (ome("SizeZ") > 1 && ome("SizeT") > 1)
                || longAxes > (samples > 1 ? 4 : 3)
                || (samples == 1 && description.contains("\"axes\": \"CYX\""));
    }

    private DoubleStream shape() {
        Matcher shape = TIFFFILE_SHAPE.matcher(description);
        return shape.find()
                ? Arrays.stream(shape.group(1).split("[, ]+")).mapToDouble(Double::parseDouble)
                : DoubleStream.empty();
    }

    private long imageJ(String key) {
        return description.startsWith("ImageJ=") ? numberAfter("\n" + key + "=") : 1;
    }

    private long ome(String attribute) {
        return description.contains("<OME") ? numberAfter(attribute + "=\"") : 1;
    }

    private long numberAfter(String text) {
        Matcher value = Pattern.compile(text + "(\\d{1,18})").matcher(description);
        return value.find() ? Long.parseLong(value.group(1)) : 1;
    }
}
