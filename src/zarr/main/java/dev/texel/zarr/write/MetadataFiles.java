package dev.texel.zarr.write;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Source;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.StoreFolder;
import dev.texel.zarr.ome.MeaningNote;
import dev.texel.zarr.ome.Remarks;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the files that describe a draft's arrays and groups. */
record MetadataFiles(Draft draft, Layout layout, Fingerprint fingerprint) {
    /** Other programs take the store for an image once its root is described, so that is done last. */
    void write() throws IOException {
        Header header = layout.header();
        Source smallest =
                layout.frames(new StoreFolder(draft.root(), ""), layout.levels().size() - 1, /* shared= */ true);
        int samples = layout.samples();
        for (int image = 0; image < layout.images(); image++) {
            String folder = layout.folderOf(image);
            for (int level = 0; level < layout.levels().size(); level++) {
                draft.put(
                        folder + level + "/" + ArrayMetadata.fileName(layout),
                        Json.text(ArrayMetadata.of(layout, level)));
            }
            int first = image * (header.frames() / layout.images());
            var ome = new OmeMetadata(layout)
                    .image(image, channel -> DisplayRange.of(smallest, first + channel / samples, channel % samples));
            Map<String, @Nullable Object> note = MeaningNote.of(header);
            if (Remarks.holding(header, Remarks.Display.class).isEmpty()) {
                note.put(Remarks.GUESSED_DISPLAY, Remarks.digest(Json.of("", ome.get("omero"))));
            }
            group(folder, ome, note);
        }
        if (layout.images() > 1) {
            Optional<String> xml = CollectionXml.of(layout);
            if (xml.isPresent()) {
                draft.put("OME/METADATA.ome.xml", xml.get());
            }
            group(
                    "OME/",
                    Json.object(
                            "series",
                            IntStream.range(0, layout.images())
                                    .mapToObj(Integer::toString)
                                    .toList()),
                    Json.object());
            int pages = header.length(Dimension.PAGE);
            group("", Json.object("bioformats2raw.layout", 3), pages > 1 ? Json.object("pages", pages) : Json.object());
        }
    }

    private void group(String folder, Map<String, @Nullable Object> ome, Map<String, @Nullable Object> note)
            throws IOException {
        Map<String, @Nullable Object> attributes =
                layout.encoding().sharded() ? Json.object("version", "0.5") : Json.object();
        attributes.putAll(ome);
        if (layout.encoding().sharded()) {
            attributes = Json.object("ome", attributes);
        }
        if (ome.containsKey("multiscales")) {
            attributes.putAll(layout.header()
                    .metadata(Remarks.Attributes.class)
                    .map(Remarks.Attributes::fields)
                    .orElse(Json.object()));
        }
        if (folder.isEmpty() && fingerprint.isResumable()) {
            note.put("job", fingerprint.planOf(layout)); // so that resuming a batch can pass over what is whole
        }
        if (!note.isEmpty()) {
            attributes.put(MeaningNote.KEY, note);
        }
        if (layout.encoding().sharded()) {
            draft.put(
                    folder + "zarr.json",
                    Json.text(Json.object("zarr_format", 3, "node_type", "group", "attributes", attributes)));
        } else {
            draft.put(folder + ".zgroup", Json.text(Json.object("zarr_format", 2)));
            draft.put(folder + ".zattrs", Json.text(attributes));
        }
    }
}
