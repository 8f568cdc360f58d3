package dev.texel.io.tiff;

import dev.texel.data.Alpha;
import dev.texel.data.Header;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.util.Optional;

/**
 * Planes that are tagged as colours, but may be slices. Unless it is told otherwise, tifffile writes any array of 3 or
 * 4 slices so, and tags the fourth as alpha.
 */
final class DoubtfulColours {
    private DoubtfulColours() {}

    /** Returns the user's letters, if they name one more axis than the pages lie along, which is the planes'. */
    static Optional<String> axesOfPlanes(InputFile input, TiffPage page, long outerAxes) {
        return input.settings()
                .axes()
                .filter(axes -> page.planes > 1 || page.colours.channels() > 4)
                .filter(axes -> axes.matches("[ZCTPI]{%d}YX".formatted(outerAxes + 1)));
    }

    /** Returns a header whose last channel weights no other, if it may be a slice. */
    static Header describe(Header header, TiffDirectory tags, TiffPage page, InputFile input) throws IOException {
        boolean confirmed = input.settings().axes().orElse("").contains("S");
        if (page.planes == 1 || header.format().channels() == 1 || confirmed || !isUnnamed(tags)) {
            return header;
        }
        if (input.settings().axes().isEmpty()
                && (page.colours.photometric() == TiffColours.RGB || header.alpha() != Alpha.NONE)) {
            int outer = TiffAxis.of(header).size();
            input.warn("its %d planes are read as colours, with no alpha: --axes %sZYX reads them as slices"
                    .formatted(page.planes, "IPCT".substring(Math.max(0, 4 - outer))));
        }
        return header.withAlpha(Alpha.NONE);
    }

    private static boolean isUnnamed(TiffDirectory tags) throws IOException {
        Optional<ArrayDescription> array = ArrayDescription.of(tags);
        return array.isPresent()
                ? !array.get().letters().contains("S")
                : tags.text(TiffTag.SOFTWARE).startsWith("tifffile");
    }
}
