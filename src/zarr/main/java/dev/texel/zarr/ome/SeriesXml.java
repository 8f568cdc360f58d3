package dev.texel.zarr.ome;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** What the OME-XML of a collection says of one image. It serves where the image's own metadata is silent. */
record SeriesXml(String name, List<String> channels, Map<String, String> pixels) {
    static final String FILE = "OME/METADATA.ome.xml";

    private static final Pattern OTHER_ELEMENT =
            Pattern.compile("<(?!(\\w+:)?(OME|Image|Pixels|Channel|LightPath|MetadataOnly)\\b)\\w");

    /** Tells whether a document has any element but those that say what the arrays do, such as an instrument's. */
    static boolean saysMore(byte[] text) {
        return OTHER_ELEMENT.matcher(new String(text, StandardCharsets.UTF_8)).find();
    }

    static List<SeriesXml> parse(byte[] text) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Given bytes that are not UTF-8, the parser would print to the console.
        String decoded = new String(text, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
        XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(decoded));
        List<SeriesXml> images = new ArrayList<>();
        while (xml.hasNext()) {
            String element = xml.next() == XMLStreamReader.START_ELEMENT ? xml.getLocalName() : "";
            if (element.equals("Image")) {
                images.add(new SeriesXml(nameIn(xml), new ArrayList<>(), new HashMap<>()));
            } else if (element.equals("Channel") && !images.isEmpty()) {
                images.getLast().channels.add(nameIn(xml));
            } else if (element.equals("Pixels") && !images.isEmpty()) {
                for (int i = 0; i < xml.getAttributeCount(); i++) {
                    images.getLast().pixels.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
                }
            }
        }
        return images;
    }

    private static String nameIn(XMLStreamReader xml) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, "Name"), "");
    }

    /** Returns a header with the names of the channels, and at full size the voxel size, unless it has them. */
    Header complete(Header header) {
        boolean names = header.names(Dimension.CHANNEL).isEmpty()
                && channels.size() == header.length(Dimension.CHANNEL)
                && !channels.stream().allMatch(String::isEmpty);
        Header named = names ? header.withNames(Dimension.CHANNEL, channels) : header;
        boolean full = Integer.toString(header.size().width()).equals(pixels.get("SizeX"));
        if (header.geometry().isPresent() || !full || !pixels.containsKey("PhysicalSizeX")) {
            return named;
        }
        Geometry voxel = Geometry.ofSpacing(micrometres("X"), micrometres("Y"), micrometres("Z"), "µm");
        return named.withGeometry(
                voxel.withGuessedZ(header.size().depth() > 1 && !pixels.containsKey("PhysicalSizeZ")));
    }

    private double micrometres(String axis) {
        double length = Double.parseDouble(pixels.getOrDefault("PhysicalSize" + axis, "1"));
        String unit = pixels.getOrDefault("PhysicalSize" + axis + "Unit", "µm");
        return Geometry.ofSpacing(length, 1, 1, unit).inUnit("µm").spacing()[0];
    }
}
