package dev.texel.zarr.write;

import dev.texel.data.Component;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.zarr.array.Json;
import java.util.DoubleSummaryStatistics;

/** Finds the range in which a viewer first shows a channel. Counts seldom fill their type, and would look black. */
final class DisplayRange {
    /** So many pixels along each side of the middle slice are looked at. */
    private static final int SIDE = 256;

    private DisplayRange() {}

    /** @param smallest the pyramid's last level */
    static Object of(Source smallest, int frame, int sample) {
        Header header = smallest.header();
        Component type = header.format().component();
        if (type == Component.UINT8) {
            return window(0, 0, header.white().orElse(type.opaque()), type.opaque());
        }
        Size size = header.size();
        Size part = Size.of(Math.min(size.width(), SIDE), Math.min(size.height(), SIDE));
        var values = new DoubleSummaryStatistics();
        try (Image slice = Image.of(header.format(), part)) {
            smallest.read(
                    frame,
                    Region.at(
                            (size.width() - part.width()) / 2,
                            (size.height() - part.height()) / 2,
                            size.depth() / 2,
                            part),
                    slice);
            for (int y = 0; y < part.height(); y++) {
                for (int x = 0; x < part.width(); x++) {
                    double value = slice.getDouble4(x, y).get(sample);
                    values.accept(Double.isFinite(value) ? value : 0);
                }
            }
        }
        double start = Math.min(values.getMin(), 0);
        double end = values.getMax() > start ? values.getMax() : header.white().orElse(1);
        return type.isFloat()
                ? window(start, start, end, end)
                : window(type.isSigned() ? -type.opaque() - 1 : 0, start, end, type.opaque());
    }

    private static Object window(double min, double start, double end, double max) {
        return Json.object("min", min, "max", max, "start", start, "end", end);
    }
}
