package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Header;
import dev.texel.io.spi.Cmyk;
import dev.texel.io.spi.Compressed;
import dev.texel.io.spi.Exif;
import dev.texel.io.spi.UnreadMetadata;
import dev.texel.io.spi.Xmp;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the standard tags of an image's first page say beyond its pixels. */
final class PageMeaning {
    private static final List<Map.Entry<TiffTag, String>> UNREAD = List.of(
            Map.entry(TiffTag.IPTC, "the IPTC metadata"),
            Map.entry(TiffTag.GEO_KEYS, "the GeoTIFF tags"),
            Map.entry(TiffTag.ZEISS_LSM, "the microscope's settings"),
            Map.entry(TiffTag.METAMORPH_SETTINGS, "MetaMorph's settings"));

    private PageMeaning() {}

    static Header describe(Header bare, TiffDirectory tags, TiffPage page) throws IOException {
        Header header = TiffResolution.describe(page.colours.describe(bare), tags, page);
        if (page.colours.photometric() == TiffColours.CMYK) {
            tags.input.warn(Cmyk.WARNING);
        } else if (tags.count(TiffTag.ICC_PROFILE) > 0 && header.format().channels() == page.colours.channels()) {
            header = header.withProfile(tags.bytes(TiffTag.ICC_PROFILE));
        }
        header = exif(TiffDirectory.first(tags.input), page).addTo(header);
        String caption = tags.text(TiffTag.DESCRIPTION);
        if (!caption.isEmpty() && !givesAxes(caption) && tags.layout().length > 0) {
            header = header.plus(new UnreadMetadata("the description"));
        }
        if (tags.count(TiffTag.XMP) > 0) {
            header = header.plus(Xmp.of(tags.bytes(TiffTag.XMP)));
        }
        for (var tag : UNREAD) {
            header = tags.has(tag.getKey()) ? header.plus(new UnreadMetadata(tag.getValue())) : header;
        }
        return page.compression == TiffCompression.NONE ? header : header.plus(new Compressed());
    }

    private static Exif exif(TiffDirectory tags, TiffPage page) throws IOException {
        Set<Integer> ignored = new HashSet<>();
        if (tags.layout().length > 0) {
            ignored.add(TiffTag.DESCRIPTION.code);
        }
        // Unless it is a camera's, the software is only the last that wrote the file.
        if (!tags.has(TiffTag.MAKE)) {
            ignored.add(TiffTag.SOFTWARE.code);
        }
        return Exif.ofTiff(tags.input, page.orientation.width(), page.orientation.height(), ignored);
    }

    /** Tells whether readers take a description for the layout of its own file, so that no other file may have it. */
    static boolean givesAxes(String description) {
        return ImageJDescription.isIn(description)
                || OmeXml.isIn(description.getBytes(UTF_8))
                || description.startsWith("shape=")
                || (description.startsWith("{") && description.contains("\"shape\""));
    }
}
