package dev.texel.io.tiff;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import java.util.List;
import java.util.Map;

/**
 * What else ImageJ says of an image.
 *
 * @param info the text of Show Info, if there is one
 * @param properties keys and values, by turns
 * @param labels one for each plane, in the file's order
 * @param calibration the lines of the description that give the unit of the values, or a curve to them
 * @param original the header that it was read with
 */
record ImageJNotes(
        List<String> info,
        List<String> properties,
        List<String> labels,
        Map<String, String> calibration,
        Header original)
        implements Metadata {
    boolean isEmpty() {
        return info.isEmpty()
                && properties.isEmpty()
                && labels.stream().allMatch(String::isEmpty)
                && calibration.isEmpty();
    }

    @Override
    public String name() {
        return "ImageJ's notes";
    }
}
