package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.spi.OutputFile;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;

/**
 * An input's OME-XML, where it says more than a header does: the instrument, wavelengths, annotations and so on.
 *
 * @param xml has only the images that were read, and does not say where their pixels are
 * @param isCurrent whether it follows the schema that Texel writes. Parts of an older one would not be valid there
 * @param original the header that it was read with
 */
record OmeNotes(String xml, boolean isCurrent, Header original) implements Metadata {
    private static final Set<String> IN_HEADER = Set.of("Image", "Pixels", "Channel", "LightPath");
    private static final Set<String> IN_HEADER_OF_CHANNEL = Set.of("ID", "Name", "Color", "SamplesPerPixel");

    /** Takes the document apart. */
    static Optional<OmeNotes> of(Element root, List<Element> images, Header header) {
        Set<Element> read = new HashSet<>(images);
        OmeXml.children(root, "Image").stream().filter(it -> !read.contains(it)).forEach(OmeXml::remove);
        for (Element image : images) {
            for (Element pixels : OmeXml.children(image, "Pixels")) {
                OmeXml.children(pixels, "TiffData", "BinData", "MetadataOnly").forEach(OmeXml::remove);
            }
        }
        boolean titled =
                images.size() == 1 && !images.getFirst().getAttribute("Name").matches("(Image:?\\d+)?");
        return titled || OmeXml.descendants(root).stream().anyMatch(OmeNotes::saysMore)
                ? Optional.of(new OmeNotes(OmeXml.print(root), OmeXml.NAMESPACE.equals(root.getNamespaceURI()), header))
                : Optional.empty();
    }

    private static boolean saysMore(Element element) {
        NamedNodeMap attributes = element.getAttributes();
        if (element.getLocalName().equals("Channel")) {
            return IntStream.range(0, attributes.getLength())
                    .anyMatch(i ->
                            !IN_HEADER_OF_CHANNEL.contains(attributes.item(i).getNodeName()));
        }
        return !IN_HEADER.contains(element.getLocalName()) && (element.hasAttributes() || element.hasChildNodes());
    }

    @Override
    public String name() {
        return "the rest of the OME-XML";
    }

    /** Returns the root of a document with what still holds for a result, and reports the rest. */
    Element whatHolds(Header result, OutputFile output) throws IOException {
        Element root = OmeXml.parse(xml.getBytes(UTF_8));
        var pruner = new Pruner(root, output);
        // A flip or a turn of an image with no geometry leaves no trace in its header.
        pruner.remove("the regions of interest", named("ROI"));
        var origins = new PlaneOrigins(original, result);
        if (OmeWriter.images(result) != OmeWriter.images(original)) {
            pruner.keep("the notes on each of the input's images", root, "Image", origins.along(Dimension.POSITION));
        }
        List<Integer> channels = origins.along(Dimension.CHANNEL);
        if (result.length(Dimension.CHANNEL) != original.length(Dimension.CHANNEL)) {
            pruner.all("Pixels")
                    .forEach(pixels ->
                            pruner.keep("the notes on each of the input's channels", pixels, "Channel", channels));
        }
        pruner.renumberPlanes(
                Map.of("TheZ", origins.slices(), "TheC", channels, "TheT", origins.along(Dimension.TIME)));
        if (!Set.copyOf(TiffAxis.of(result)).equals(Set.copyOf(TiffAxis.of(original)))) {
            pruner.remove("the input's further axes", inNamespace("openmicroscopy.org/omero/dimension/modulo"));
        }
        if (!result.size().equals(original.size()) || !result.geometry().equals(original.geometry())) {
            pruner.removeAttributes("the places of the input's planes", "PositionX", "PositionY", "PositionZ");
        }
        OmeXml.descendants(root).stream()
                .filter(named("HashSHA1").or(inNamespace("openmicroscopy.org/PyramidResolution")))
                .forEach(OmeXml::remove);
        pruner.removeLooseReferences();
        return root;
    }

    private static Predicate<Element> named(String name) {
        return element -> element.getLocalName().equals(name) && OmeXml.NAMESPACE.equals(element.getNamespaceURI());
    }

    private static Predicate<Element> inNamespace(String annotation) {
        return element -> element.getAttribute("Namespace").equals(annotation);
    }

    private record Pruner(Element root, OutputFile output) {
        void remove(String what, Predicate<Element> outdated) {
            for (Element element : OmeXml.descendants(root)) {
                if (outdated.test(element)) {
                    OmeXml.remove(element);
                    output.leaveOut(what);
                }
            }
        }

        List<Element> all(String name) {
            return OmeXml.descendants(root).stream().filter(named(name)).toList();
        }

        /** Keeps the children at some indices, or reports them all as lost if those are not known. */
        void keep(String what, Element parent, String name, List<Integer> indices) {
            List<Element> children = OmeXml.children(parent, name);
            if (indices.isEmpty() && !children.isEmpty()) {
                output.leaveOut(what);
            }
            IntStream.range(0, children.size())
                    .filter(index -> !indices.contains(index))
                    .forEach(index -> OmeXml.remove(children.get(index)));
        }

        /** Gives each plane its indices in the result, and removes those that were cropped away. */
        void renumberPlanes(Map<String, List<Integer>> origins) {
            if (origins.containsValue(List.of())) {
                remove("the times and places of the input's planes", named("Plane"));
            }
            for (Element plane : all("Plane")) {
                origins.forEach((name, indices) -> plane.setAttribute(
                        name, String.valueOf(indices.indexOf((int) TiffUnits.number(plane.getAttribute(name), 0)))));
                if (origins.keySet().stream().map(plane::getAttribute).anyMatch("-1"::equals)) {
                    OmeXml.remove(plane);
                }
            }
        }

        void removeAttributes(String what, String... names) {
            for (Element plane : all("Plane")) {
                for (String name : names) {
                    if (plane.hasAttribute(name)) {
                        plane.removeAttribute(name);
                        plane.removeAttribute(name + "Unit");
                        output.leaveOut(what);
                    }
                }
            }
        }

        void removeLooseReferences() {
            Predicate<Element> isReference = element -> element.getLocalName().endsWith("Ref");
            Set<String> defined = OmeXml.descendants(root).stream()
                    .filter(isReference.negate())
                    .map(element -> element.getAttribute("ID"))
                    .collect(Collectors.toSet());
            OmeXml.descendants(root).stream()
                    .filter(isReference.and(element -> !defined.contains(element.getAttribute("ID"))))
                    .forEach(OmeXml::remove);
        }
    }
}
