package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.io.spi.FileRefusedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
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
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Parses and prints OME-XML. Elements go by their local names, so that any schema's year and any prefix will do. */
final class OmeXml {
    static final String NAMESPACE = "http://www.openmicroscopy.org/Schemas/OME/2016-06";

    private static final Pattern ROOT = Pattern.compile("<([\\w.-]{1,40}:)?OME[\\s>]");
    private static final Pattern MARKUP = Pattern.compile("(\357\273\277)?\\s*<");

    private OmeXml() {}

    /** Tells whether a text is worth parsing. */
    static boolean isIn(byte[] text) {
        String characters = new String(text, ISO_8859_1);
        return MARKUP.matcher(characters).lookingAt()
                && ROOT.matcher(characters).find();
    }

    /** Returns the root. A document type is refused, and with it all entities, which could name other files. */
    static Element parse(byte[] xml) throws IOException {
        int start = 0;
        while (start < xml.length && Character.isWhitespace(xml[start])) {
            start++;
        }
        try {
            return builder()
                    .parse(new ByteArrayInputStream(xml, start, xml.length - start))
                    .getDocumentElement();
        } catch (SAXException | IOException e) {
            throw new FileRefusedException("its OME-XML cannot be read: " + e.getMessage()).because(e);
        }
    }

    static Element newRoot() {
        return builder()
                .getDOMImplementation()
                .createDocument(NAMESPACE, "OME", null)
                .getDocumentElement();
    }

    private static DocumentBuilder builder() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            // With no document type these limits would only count the likes of &amp;, of which annotations have many.
            factory.setAttribute("jdk.xml.totalEntitySizeLimit", "0");
            factory.setAttribute("jdk.xml.maxGeneralEntitySizeLimit", "0");
            factory.setIgnoringComments(true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler()); // which throws, and prints nothing
            return builder;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    static String print(Element root) {
        try {
            Transformer printer = TransformerFactory.newDefaultInstance().newTransformer();
            printer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            StringWriter text = new StringWriter().append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
            printer.transform(new DOMSource(root), new StreamResult(text));
            return text.toString();
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns a text with U+FFFD for each character that XML cannot hold, even if it is escaped. */
    static String legal(String text) {
        return text.replaceAll("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]", "\ufffd");
    }

    static List<Element> children(Element parent) {
        List<Element> children = new ArrayList<>();
        for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child) {
                children.add(child);
            }
        }
        return children;
    }

    static List<Element> children(Element parent, String... names) {
        return children(parent).stream()
                .filter(child -> List.of(names).contains(child.getLocalName()))
                .toList();
    }

    static Optional<Element> child(Element parent, String name) {
        return children(parent, name).stream().findFirst();
    }

    /** Returns all the elements within one. */
    static List<Element> descendants(Element parent) {
        List<Element> all = new ArrayList<>(children(parent));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(children(all.get(i)));
        }
        return all;
    }

    static String attribute(Element element, String name, String otherwise) {
        return element.hasAttribute(name) ? element.getAttribute(name) : otherwise;
    }

    /** Returns an attribute that counts something. */
    static int count(Element element, String name, int otherwise) throws FileRefusedException {
        String text = attribute(element, name, String.valueOf(otherwise)).strip();
        if (!text.matches("\\+?\\d{1,9}")) {
            throw new FileRefusedException("in its OME-XML, %s is '%s', but must be a count".formatted(name, text));
        }
        return Integer.parseInt(text);
    }

    static void remove(Element element) {
        element.getParentNode().removeChild(element);
    }
}
