package dev.texel.io.tiff;

import dev.texel.data.Header;
import dev.texel.io.spi.WritingHint;
import java.util.List;
import java.util.Map;

/**
 * How ImageJ's window was set when it saved a file.
 *
 * @param settings the lines of the description that hold for any pixels
 * @param range its lines for the numbers that are shown as black and as white
 * @param ranges those two numbers for each channel
 * @param original the header that it was read with
 */
record ImageJDisplay(Map<String, String> settings, Map<String, String> range, List<Double> ranges, Header original)
        implements WritingHint {
    @Override
    public String name() {
        return "ImageJ's display settings";
    }
}
