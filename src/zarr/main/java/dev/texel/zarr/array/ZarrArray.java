package dev.texel.zarr.array;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** An array of either version, of which any box can be read. */
public final class ZarrArray {
    private static final int MOST_AXES = 32;

    private static final Set<String> KNOWN_FIELDS = Set.of(
            "zarr_format",
            "node_type",
            "shape",
            "data_type",
            "chunk_grid",
            "chunk_key_encoding",
            "fill_value",
            "codecs",
            "attributes",
            "dimension_names",
            "storage_transformers");

    private final StoreFolder folder;
    private final Json description;
    private final int[] shape;
    private final int[] chunkShape;
    private final DataType type;
    private final long fill;
    private final ChunkCodec codec;
    private final String keyPrefix;
    private final String separator;
    private final String advice;

    /** Throws {@link UncheckedIOException} if the description is wrong, or asks for what is not known. */
    public ZarrArray(StoreFolder folder, Json description) {
        this(folder, description, "");
    }

    /** @param advice ends the message about a damaged chunk */
    public ZarrArray(StoreFolder folder, Json description, String advice) {
        this.advice = advice;
        this.folder = folder;
        this.description = description;
        int axes = description.get("shape").items().size();
        if (axes < 1 || axes > MOST_AXES) {
            throw description.get("shape").mustBe("a list of 1 to %d lengths".formatted(MOST_AXES));
        }
        shape = lengths(description.get("shape"), axes);
        type = DataType.of(description.get(version() == 3 ? "data_type" : "dtype"));
        fill = type.bits(description.get("fill_value"));
        CodecParser codecs = new CodecParser(type, fill);
        if (version() == 3) {
            requireKnown(description);
            chunkShape =
                    lengths(description.get("chunk_grid").get("configuration").get("chunk_shape"), axes);
            codec = codecs.ofVersion3(description.get("codecs"), chunkShape);
            Json keys = description.get("chunk_key_encoding");
            boolean old = CodecParser.name(keys).is("v2");
            separator = separator(keys.get("configuration").get("separator"), old ? "." : "/");
            keyPrefix = old ? "" : "c" + separator;
        } else {
            chunkShape = lengths(description.get("chunks"), axes);
            codec = codecs.ofVersion2(description, chunkShape);
            // Early OME-Zarr nests its chunks without saying so, and they must not all pass for missing.
            boolean nested = Files.isDirectory(folder.root().resolve(folder.name("0")));
            separator = separator(description.get("dimension_separator"), nested ? "/" : ".");
            keyPrefix = "";
        }
    }

    static int[] lengths(Json list, int axes) {
        if (list.items().size() != axes) {
            throw list.mustBe("a list of %d lengths".formatted(axes));
        }
        return list.items().stream()
                .mapToInt(length -> length.integer(1, ChunkCodec.MOST_BYTES))
                .toArray();
    }

    /** An extension may change where the chunks are or what they mean, so none is passed over unless it says so. */
    private static void requireKnown(Json array) {
        Json grid = CodecParser.name(array.get("chunk_grid"));
        Json keys = CodecParser.name(array.get("chunk_key_encoding"));
        if (!grid.is("regular")) {
            throw array.get("chunk_grid").mustBe("regular");
        } else if (!keys.is("default") && !keys.is("v2")) {
            throw array.get("chunk_key_encoding").mustBe("default or v2");
        } else if (!array.get("storage_transformers").items().isEmpty()) {
            throw array.get("storage_transformers").mustBe("empty");
        }
        for (String field : array.keys()) {
            if (!KNOWN_FIELDS.contains(field)
                    && !array.get(field).get("must_understand").is(false)) {
                throw array.bad("the extension %s is not known".formatted(field));
            }
        }
    }

    private static String separator(Json given, String usual) {
        if (given.isPresent() && !given.is("/") && !given.is(".")) {
            throw given.mustBe("a dot or a slash");
        }
        return given.stringOr(usual);
    }

    public int version() {
        return description.get("zarr_format").integer(2, 3);
    }

    public int[] shape() {
        return shape.clone();
    }

    /** Returns the shape of what one file holds: a chunk or a shard. */
    public int[] fileShape() {
        return chunkShape.clone();
    }

    /** Returns the shape of what is decoded whole. */
    public int[] blockShape() {
        return codec.blockShape().clone();
    }

    public DataType type() {
        return type;
    }

    /** Returns the names of the codecs that pack its bytes. */
    public List<String> packing() {
        return CodecParser.describe(description);
    }

    /** Returns the name of the file at a place in the grid of files. */
    public String key(int... file) {
        return Arrays.stream(file).mapToObj(Integer::toString).collect(Collectors.joining(separator, keyPrefix, ""));
    }

    /** Fills a window. If the work is shared, all cores do it. */
    public void read(Window window, boolean shared) throws IOException {
        window.forEachBlock(chunkShape, shared, (file, part) -> {
            String key = key(file);
            boolean found = folder.read(key, stored -> {
                try {
                    codec.read(stored, part, shared);
                } catch (IOException e) {
                    throw new IOException(
                            "the chunk %s cannot be read: %s%s".formatted(folder.name(key), reason(e), advice), e);
                }
            });
            if (!found) {
                requireStillThere();
                part.fill(fill);
            }
        });
    }

    /** A store that was removed, or whose disk has gone, must not pass for an empty one. */
    private void requireStillThere() throws IOException {
        if (!Files.exists(folder.root().resolve(description.file()))) {
            throw new IOException(description.file() + " has gone since the store was opened");
        }
    }

    static String reason(IOException failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
