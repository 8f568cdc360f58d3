package dev.texel.io.tiff;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.io.spi.FileRefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.w3c.dom.Element;

/**
 * What OME-XML says of an image's pixels. Images for which this is equal are positions of one dataset.
 *
 * @param axes the axes of the pages. A channel with several samples has one page
 * @param colours each channel's, as 0xRRGGBB
 */
record OmePixels(
        int width,
        int height,
        String type,
        int samples,
        List<TiffAxis> axes,
        Optional<Geometry> geometry,
        double timeStep,
        String timeUnit,
        int significantBits,
        List<String> names,
        List<Integer> colours) {

    /** What the schemas up to 2011 gave as a channel's default, and took for white. */
    private static final long OLD_DEFAULT_COLOUR = Integer.MIN_VALUE;

    /** Some writers count a page's samples in SizeC and say no more of them, so the file's own number is a default. */
    static OmePixels of(Element image, Element pixels, int samplesInFile) throws FileRefusedException {
        List<Element> channels = new ArrayList<>(OmeXml.children(pixels, "Channel"));
        channels.addAll(OmeXml.children(image, "LogicalChannel"));
        int sizeC = OmeXml.count(pixels, "SizeC", 1);
        int usual = samplesInFile > 1 && sizeC % samplesInFile == 0 ? samplesInFile : 1;
        int samples =
                channels.isEmpty() ? usual : Math.max(1, OmeXml.count(channels.getFirst(), "SamplesPerPixel", usual));
        String order = OmeXml.attribute(pixels, "DimensionOrder", "XYZCT");
        if (!order.matches("XY(CZT|CTZ|ZCT|ZTC|TCZ|TZC)")) {
            throw new FileRefusedException("in its OME-XML, '%s' is no order of X, Y, Z, C and T".formatted(order));
        }
        List<TiffAxis> axes = new ArrayList<>();
        for (char letter : order.substring(2).toCharArray()) {
            int length = letter == 'C' ? Math.ceilDiv(sizeC, samples) : OmeXml.count(pixels, "Size" + letter, 1);
            axes.addFirst(new TiffAxis(letter, length));
        }
        return new OmePixels(
                OmeXml.count(pixels, "SizeX", 0),
                OmeXml.count(pixels, "SizeY", 0),
                OmeXml.attribute(pixels, "Type", pixels.getAttribute("PixelType")),
                samples,
                axes,
                geometry(pixels),
                TiffUnits.number(pixels.getAttribute("TimeIncrement"), 0),
                OmeXml.attribute(pixels, "TimeIncrementUnit", "s"),
                (int) TiffUnits.number(pixels.getAttribute("SignificantBits"), 0),
                channels.stream().map(channel -> channel.getAttribute("Name")).toList(),
                channels.stream().map(OmePixels::colour).toList());
    }

    private static int colour(Element channel) {
        long rgba = (long) TiffUnits.number(channel.getAttribute("Color"), -1);
        int rgb = (int) rgba >>> 8;
        return rgba == OLD_DEFAULT_COLOUR || rgb == 0 ? ColourMaps.WHITE : rgb;
    }

    private static Optional<Geometry> geometry(Element pixels) {
        List<String> given = List.of("PhysicalSizeX", "PhysicalSizeY", "PhysicalSizeZ").stream()
                .filter(name -> TiffUnits.number(pixels.getAttribute(name), 0) > 0)
                .toList();
        if (given.isEmpty()) {
            return Optional.empty();
        }
        String unit = unit(pixels, given.getFirst());
        double[] spacing = {1, 1, 1};
        for (String name : given) {
            double length = TiffUnits.number(pixels.getAttribute(name), 1);
            spacing[name.charAt(name.length() - 1) - 'X'] = TiffUnits.convert(length, unit(pixels, name), unit);
        }
        double y = given.contains("PhysicalSizeY") ? spacing[1] : spacing[0];
        return TiffResolution.geometry(spacing[0], y, spacing[2], unit)
                .map(grid -> grid.withGuessedZ(!given.contains("PhysicalSizeZ")));
    }

    private static String unit(Element pixels, String size) {
        return TiffUnits.length(OmeXml.attribute(pixels, size + "Unit", "µm"));
    }

    Header describe(Header plain, TiffColours stored) {
        // A volume's voxels have the size that the XML gives, or none: the tags would only be a guess at z.
        Header header =
                geometry.map(plain::withGeometry).orElse(plain.size().depth() > 1 ? plain.withoutGeometry() : plain);
        header = TiffUnits.withTimeStep(header, timeStep, timeUnit);
        var component = header.format().component();
        boolean unsigned = component.isScaled() && !component.isSigned();
        if (unsigned && stored.bits() >= 8 && significantBits > 0 && significantBits < stored.bits()) {
            header = header.withWhite((1 << significantBits) - 1);
        }
        int channels = header.length(Dimension.CHANNEL);
        if (names.size() == channels && !String.join("", names).isEmpty()) {
            header = header.withNames(Dimension.CHANNEL, names);
        }
        boolean coloured = colours.size() == channels && colours.stream().anyMatch(rgb -> rgb != ColourMaps.WHITE);
        if (coloured
                && header.format().channels() <= 2
                && (channels > 1 || header.palettes().isEmpty())) {
            header = header.withPalettes(colours.stream().map(ColourMaps::ramp).toList());
        }
        return header;
    }
}
