package dev.texel.io.tiff;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Palette;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.XMLConstants;
import org.w3c.dom.Element;

/** Describes a dataset in OME-XML, with an image for each position or page. */
final class OmeWriter {
    private static final Map<Component, String> TYPES = Map.of(
            Component.UINT8, "uint8",
            Component.INT8, "int8",
            Component.UINT16, "uint16",
            Component.INT16, "int16",
            Component.UINT32, "uint32",
            Component.INT32, "int32",
            Component.FLOAT32, "float",
            Component.FLOAT64, "double");

    private final Header header;
    private final Element root;
    private final int planes;

    private OmeWriter(Header header, Element root) {
        this.header = header;
        this.root = root;
        this.planes = header.stackedSize().depth() / images(header);
    }

    static boolean holds(Header header) {
        return TYPES.containsKey(header.format().component());
    }

    static boolean keepsSpacing(Geometry geometry) {
        return geometry.unit().isEmpty() || geometry.unitInMetres().isPresent();
    }

    /** A channel has a colour, and no table. */
    static boolean keepsPalettes(Header header) {
        return header.palettes().stream()
                .allMatch(palette ->
                        palette.isOpaque() && ColourMaps.endOfRamp(palette).isPresent());
    }

    static int images(Header header) {
        return header.length(Dimension.POSITION) * header.length(Dimension.PAGE);
    }

    /** Returns the dimension whose names the images get. */
    static Dimension namedDimension(Header header) {
        return header.length(Dimension.PAGE) > 1 ? Dimension.PAGE : Dimension.POSITION;
    }

    /** Returns the header's order of planes, but with each image's together. */
    static String order(Header header) {
        return "PI" + header.axes();
    }

    /** Returns the XML. The header's planes are in its {@link #order}. */
    static String text(Header header, String caption, OutputFile output) throws IOException {
        Optional<OmeNotes> notes = header.metadata(OmeNotes.class).filter(OmeNotes::isCurrent);
        Element root = notes.isPresent() ? notes.get().whatHolds(header, output) : OmeXml.newRoot();
        root.removeAttribute("UUID");
        root.setAttribute("Creator", "Texel");
        root.setAttributeNS(
                XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI,
                "xsi:schemaLocation",
                OmeXml.NAMESPACE + " " + OmeXml.NAMESPACE + "/ome.xsd");
        new OmeWriter(header, root).describeImages(caption);
        return OmeXml.print(root);
    }

    private void describeImages(String caption) {
        List<String> names = header.names(namedDimension(header));
        List<Element> images = ensure(root, "Image", images(header), "", "StructuredAnnotations");
        for (int index = 0; index < images.size(); index++) {
            Element image = images.get(index);
            if (!names.isEmpty()) {
                image.setAttribute("Name", OmeXml.legal(names.get(index % names.size())));
            }
            Element pixels =
                    ensure(image, "Pixels", 1, index + ":", "AnnotationRef").getFirst();
            if (!caption.isEmpty() && OmeXml.children(image).getFirst().equals(pixels)) {
                insert(image, "Description", "Pixels").setTextContent(OmeXml.legal(caption));
            }
            describePixels(pixels);
            describeChannels(ensure(pixels, "Channel", header.length(Dimension.CHANNEL), index + ":", "Plane"));
            Element data = insert(pixels, "TiffData", "Plane");
            data.setAttribute("IFD", String.valueOf(index * planes));
            data.setAttribute("PlaneCount", String.valueOf(planes));
        }
    }

    /** Returns the children of a name: those that the input had, if they are as many, or else new ones. */
    private List<Element> ensure(Element parent, String name, int count, String idPrefix, String follower) {
        if (OmeXml.children(parent, name).size() != count) {
            OmeXml.children(parent, name).forEach(OmeXml::remove);
            for (int index = 0; index < count; index++) {
                insert(parent, name, follower).setAttribute("ID", name + ":" + idPrefix + index);
            }
        }
        return OmeXml.children(parent, name);
    }

    /** Adds a child before those that the schema puts after it. */
    private Element insert(Element parent, String name, String follower) {
        String prefix = root.getPrefix() == null ? "" : root.getPrefix() + ":";
        Element child = root.getOwnerDocument().createElementNS(OmeXml.NAMESPACE, prefix + name);
        parent.insertBefore(child, OmeXml.child(parent, follower).orElse(null));
        return child;
    }

    private void describePixels(Element pixels) {
        String id = pixels.getAttribute("ID");
        while (pixels.hasAttributes()) {
            pixels.removeAttribute(pixels.getAttributes().item(0).getNodeName());
        }
        pixels.setAttribute("ID", id);
        String present = new StringBuilder(header.axes().replaceAll("[^ZCT]", ""))
                .reverse()
                .toString();
        pixels.setAttribute("DimensionOrder", "XY" + present + "ZCT".replaceAll("[ " + present + "]", ""));
        pixels.setAttribute(
                "Type", Objects.requireNonNull(TYPES.get(header.format().component())));
        pixels.setAttribute("BigEndian", "false");
        pixels.setAttribute("Interleaved", String.valueOf(header.format().channels() > 1));
        pixels.setAttribute("SizeX", String.valueOf(header.size().width()));
        pixels.setAttribute("SizeY", String.valueOf(header.size().height()));
        pixels.setAttribute("SizeZ", String.valueOf(header.size().depth()));
        pixels.setAttribute(
                "SizeC",
                String.valueOf(
                        header.length(Dimension.CHANNEL) * header.format().channels()));
        pixels.setAttribute("SizeT", String.valueOf(header.length(Dimension.TIME)));
        significantBits(header).ifPresent(bits -> pixels.setAttribute("SignificantBits", String.valueOf(bits)));
        header.timeStep().ifPresent(seconds -> {
            pixels.setAttribute("TimeIncrement", String.valueOf(seconds));
            pixels.setAttribute("TimeIncrementUnit", "s");
        });
        header.geometry().filter(OmeWriter::keepsSpacing).ifPresent(geometry -> describeVoxels(pixels, geometry));
    }

    /** Returns the number of bits whose largest value is the header's white, if it is fewer than the type has. */
    static Optional<Integer> significantBits(Header header) {
        Component type = header.format().component();
        double levels = header.white().orElse(0) + 1;
        int bits = Math.getExponent(levels);
        boolean fewer = type.isScaled() && !type.isSigned() && bits > 0 && bits < 8 * type.bytes();
        return fewer && levels == 1 << bits ? Optional.of(bits) : Optional.empty();
    }

    private void describeVoxels(Element pixels, Geometry geometry) {
        boolean deep = !geometry.guessesZ() && (header.size().dimensions() == 3 || geometry.spacing()[2] != 1);
        String unit = geometry.unit().isEmpty() ? "pixel" : geometry.unit().replace("inch", "in");
        for (int axis = 0; axis < (deep ? 3 : 2); axis++) {
            String name = "PhysicalSize" + "XYZ".charAt(axis);
            pixels.setAttribute(name, String.valueOf(geometry.spacing()[axis]));
            pixels.setAttribute(name + "Unit", unit);
        }
    }

    private void describeChannels(List<Element> channels) {
        List<String> names = header.names(Dimension.CHANNEL);
        List<Palette> palettes = keepsPalettes(header) ? header.palettes() : List.of();
        for (int index = 0; index < channels.size(); index++) {
            Element channel = channels.get(index);
            channel.setAttribute(
                    "SamplesPerPixel", String.valueOf(header.format().channels()));
            channel.removeAttribute("Name");
            channel.removeAttribute("Color");
            if (!names.isEmpty()) {
                channel.setAttribute("Name", OmeXml.legal(names.get(index)));
            }
            if (!palettes.isEmpty()) {
                int rgb = ColourMaps.endOfRamp(palettes.get(index % palettes.size()))
                        .orElseThrow();
                channel.setAttribute("Color", String.valueOf(rgb << 8 | 0xff));
            }
        }
    }
}
