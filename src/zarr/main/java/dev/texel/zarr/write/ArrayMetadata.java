package dev.texel.zarr.write;

import dev.texel.data.Dimension;
import dev.texel.data.Header;
import dev.texel.data.Size;
import dev.texel.io.Compression;
import dev.texel.zarr.array.DataType;
import dev.texel.zarr.array.Json;
import java.util.List;

/** Describes the array of one level. */
final class ArrayMetadata {
    private ArrayMetadata() {}

    static String fileName(Layout layout) {
        return layout.encoding().sharded() ? "zarr.json" : ".zarray";
    }

    static Object of(Layout layout, int index) {
        Level level = layout.levels().get(index);
        Header header = layout.header();
        StoreEncoding encoding = layout.encoding();
        DataType type = DataType.of(header.format().component());
        List<Long> shape = shape(layout, header.length(Dimension.TIME), header.length(Dimension.CHANNEL), level.size());
        List<Long> chunk = shape(layout, 1, 1, level.chunk());
        if (!encoding.sharded()) {
            return Json.object(
                    "zarr_format",
                    2,
                    "shape",
                    shape,
                    "chunks",
                    chunk,
                    "dtype",
                    (type.bytes() == 1 ? "|" : "<") + type.code(),
                    "fill_value",
                    0,
                    "order",
                    "C",
                    "filters",
                    null,
                    "compressor",
                    encoding.compression() == Compression.NONE
                            ? null
                            : Json.object("id", codec(encoding), "level", encoding.strength()),
                    "dimension_separator",
                    "/");
        }
        Object bytes = named("bytes", "endian", "little");
        Object checksum = Json.object("name", "crc32c");
        Object packing = switch (encoding.compression()) {
            case ZSTD -> named(codec(encoding), "level", encoding.strength(), "checksum", true);
            case DEFLATE -> named(codec(encoding), "level", encoding.strength());
            case NONE -> checksum;
        };
        Object sharding = named(
                "sharding_indexed",
                "chunk_shape",
                chunk,
                "codecs",
                List.of(bytes, packing),
                "index_codecs",
                List.of(bytes, checksum),
                "index_location",
                "end");
        return Json.object(
                "zarr_format", 3,
                "node_type", "array",
                "shape", shape,
                "data_type", type.name(),
                "chunk_grid", named("regular", "chunk_shape", shape(layout, 1, 1, level.unit())),
                "chunk_key_encoding", named("default", "separator", "/"),
                "fill_value", 0,
                "codecs", List.of(sharding),
                "dimension_names", layout.alongAxes(List.of("t", "c", "z", "y", "x")),
                "attributes", Json.object());
    }

    private static String codec(StoreEncoding encoding) {
        return encoding.compression() == Compression.ZSTD ? "zstd" : "gzip";
    }

    private static Object named(String name, Object... settings) {
        return Json.object("name", name, "configuration", Json.object(settings));
    }

    private static List<Long> shape(Layout layout, long times, long channels, Size size) {
        return layout.alongAxes(List.of(
                times, channels * layout.samples(), (long) size.depth(), (long) size.height(), (long) size.width()));
    }
}
