package dev.texel.io.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Attr;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * A picture's XMP packet, which passes between JPEG, PNG and WebP. It is parsed only when it is written.
 *
 * @param packet a character for each byte
 */
public record Xmp(String packet) implements Metadata {
    /** Properties, after their namespaces, that describe the old pixels or are pictures themselves. */
    private static final Pattern STALE = Pattern.compile(String.join(
            "|",
            "http://ns.adobe.com/tiff/1.0/(Orientation|Image(Width|Length)|[XY]Resolution|ResolutionUnit)",
            "http://ns.adobe.com/exif/1.0/Pixel[XY]Dimension",
            "http://ns.adobe.com/xap/1.0/(Thumbnails|PageInfo)",
            "http://ns.adobe.com/xmp/note/HasExtendedXMP",
            "http://ns.adobe.com/hdr-gain-map/1.0/.*",
            "http://ns.google.com/photos/1.0/((container|image|depthmap)/|camera/(MotionPhoto|MicroVideo)).*"));

    public static Xmp of(byte[] packet) {
        return new Xmp(new String(packet, ISO_8859_1).trim());
    }

    /** Returns a header's packet without what is stale. One that is damaged or too long is reported as left out. */
    public static Optional<byte[]> packet(Header header, int maxBytes, OutputFile output) {
        return header.metadata(Xmp.class).flatMap(xmp -> {
            Optional<byte[]> packet = xmp.refreshed().filter(bytes -> bytes.length <= maxBytes);
            if (packet.isEmpty()) {
                output.leaveOut(xmp.name());
            }
            return packet;
        });
    }

    private Optional<byte[]> refreshed() {
        try {
            DocumentBuilderFactory parsers = DocumentBuilderFactory.newDefaultNSInstance();
            parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder parser = parsers.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler()); // the default one prints
            Document document = parser.parse(new ByteArrayInputStream(packet.getBytes(ISO_8859_1)));
            prune(document.getDocumentElement());
            Transformer printer = TransformerFactory.newDefaultInstance().newTransformer();
            printer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            var text = new StringWriter();
            printer.transform(new DOMSource(document), new StreamResult(text));
            return Optional.of(text.toString().getBytes(UTF_8));
        } catch (IOException | SAXException | TransformerException _) {
            return Optional.empty();
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("the JDK's XML parser lacks a standard feature", e);
        }
    }

    /** XMP gives a property as an attribute or as an element. */
    private static void prune(Element element) {
        for (int i = element.getAttributes().getLength() - 1; i >= 0; i--) {
            if (element.getAttributes().item(i) instanceof Attr attribute && isStale(attribute)) {
                element.removeAttributeNode(attribute);
            }
        }
        for (Node next = element.getFirstChild(); next != null; ) {
            Node child = next;
            next = child.getNextSibling();
            if (isStale(child)) {
                element.removeChild(child);
            } else if (child instanceof Element inner) {
                prune(inner);
            }
        }
    }

    private static boolean isStale(Node node) {
        return STALE.matcher(node.getNamespaceURI() + node.getLocalName()).matches();
    }

    @Override
    public String name() {
        return "the XMP metadata";
    }
}
