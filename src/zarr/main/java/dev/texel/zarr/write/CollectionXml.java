package dev.texel.zarr.write;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.zarr.array.DataType;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The OME-XML that lists the images of a collection, which the layout of bioformats2raw asks for. */
final class CollectionXml {
    private static final String NAMESPACE = "http://www.openmicroscopy.org/Schemas/OME/2016-06";

    private CollectionXml() {}

    /** Returns the text, unless the schema has no name for the type. */
    static Optional<String> of(Layout layout) {
        Header header = layout.header();
        Component type = header.format().component();
        if (type == Component.INT64 || type == Component.FLOAT16) {
            return Optional.empty();
        }
        String name = type == Component.FLOAT32
                ? "float"
                : type == Component.FLOAT64 ? "double" : DataType.of(type).name();
        Size size = header.size();
        String pixels =
                "DimensionOrder=\"XYZCT\" Type=\"%s\" SizeX=\"%s\" SizeY=\"%s\" SizeZ=\"%s\" SizeC=\"%s\" SizeT=\"%s\""
                        .formatted(
                                name,
                                size.width(),
                                size.height(),
                                size.depth(),
                                header.length(Dimension.CHANNEL) * layout.samples(),
                                header.length(Dimension.TIME));
        OmeMetadata ome = new OmeMetadata(layout);
        return Optional.of(IntStream.range(0, layout.images())
                .mapToObj(image ->
                        "<Image ID=\"Image:%s\" Name=\"%s\"><Pixels ID=\"Pixels:%s\" %s><MetadataOnly/></Pixels></Image>\n"
                                .formatted(image, escaped(ome.name(image)), image, pixels))
                .collect(Collectors.joining(
                        "",
                        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<OME xmlns=\"" + NAMESPACE + "\">\n",
                        "</OME>\n")));
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("\"", "&quot;")
                .replaceAll("\\p{Cntrl}", " ");
    }
}
