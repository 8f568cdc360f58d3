package dev.texel.zarr.array;

import dev.texel.zarr.codec.Blosc;
import dev.texel.zarr.codec.BytesCodec;
import dev.texel.zarr.codec.Crc32c;
import dev.texel.zarr.codec.Deflate;
import dev.texel.zarr.codec.Lz4;
import dev.texel.zarr.codec.Shuffle;
import dev.texel.zarr.codec.Zstd;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds an array's {@link ChunkCodec} from its metadata. */
record CodecParser(DataType type, long fill) {
    /** Each step is a call within a call, and may raise the limit of the next. */
    private static final int MOST_STEPS = 8;

    private static final int MOST_INNER_CHUNKS = 1 << 24;

    ChunkCodec ofVersion2(Json array, int[] shape) {
        boolean columns = array.get("order").is("F");
        if (!columns && !array.get("order").is("C")) {
            throw array.get("order").mustBe("C or F");
        }
        int[] order = IntStream.range(0, shape.length)
                .map(i -> columns ? shape.length - 1 - i : i)
                .toArray();
        boolean big = array.get("dtype").string().startsWith(">");
        ChunkCodec codec = plain(array, Window.pick(shape, order), big);
        for (Json step : stepsOfVersion2(array)) {
            codec = new ChunkCodec.Packed(bytesCodec(step.get("id"), step), codec);
        }
        return new ChunkCodec.Rationed(columns ? new ChunkCodec.Transposed(order, codec) : codec);
    }

    private static List<Json> stepsOfVersion2(Json array) {
        return Stream.concat(steps(array.get("filters")).stream(), Stream.of(array.get("compressor")))
                .filter(Json::isPresent)
                .toList();
    }

    ChunkCodec ofVersion3(Json codecs, int[] shape) {
        List<Json> steps = steps(codecs);
        if (steps.stream().allMatch(step -> name(step).is("transpose"))) {
            throw codecs.mustBe("a list with bytes or sharding_indexed");
        }
        return chain(steps, shape);
    }

    private ChunkCodec chain(List<Json> steps, int[] shape) {
        Json first = steps.getFirst();
        Json settings = first.get("configuration");
        List<Json> rest = steps.subList(1, steps.size());
        if (name(first).is("transpose")) {
            int[] order = permutation(settings.get("order"), shape.length);
            return new ChunkCodec.Transposed(order, chain(rest, Window.pick(shape, order)));
        }
        ChunkCodec codec = switch (name(first).string()) {
            case "bytes", "endian" -> plain(first, shape, isBig(first));
            case "sharding_indexed" -> shard(settings, shape);
            default -> throw unknown(name(first));
        };
        for (Json step : rest) {
            codec = new ChunkCodec.Packed(bytesCodec(name(step), step.get("configuration")), codec);
        }
        // A shard that held a share would keep its own chunks waiting.
        return name(first).is("sharding_indexed") ? codec : new ChunkCodec.Rationed(codec);
    }

    private static List<Json> steps(Json list) {
        if (list.items().size() > MOST_STEPS) {
            throw list.mustBe("at most " + MOST_STEPS);
        }
        return list.items();
    }

    /** One without settings may be given by its name alone. */
    static Json name(Json extension) {
        return extension.value() instanceof String ? extension : extension.get("name");
    }

    private static boolean isBig(Json bytes) {
        Json endian = bytes.get("configuration").get("endian");
        if (endian.isPresent() && !endian.is("big") && !endian.is("little")) {
            throw endian.mustBe("little or big");
        }
        return endian.is("big");
    }

    private static int[] permutation(Json list, int axes) {
        int[] order = list.items().stream()
                .mapToInt(axis -> axis.integer(0, axes - 1))
                .toArray();
        if (order.length != axes || Arrays.stream(order).distinct().count() != axes) {
            throw list.mustBe("each axis once");
        }
        return order;
    }

    private ChunkCodec plain(Json where, int[] shape, boolean big) {
        ChunkCodec plain =
                new ChunkCodec.Plain(shape, type.bytes(), big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        if (plain.mostBytes() > ChunkCodec.MOST_BYTES) {
            throw where.bad("a chunk would take %,.0f bytes, but the most is 2 GiB".formatted(plain.mostBytes()));
        }
        return plain;
    }

    private ChunkCodec shard(Json settings, int[] shape) {
        Json lengths = settings.get("chunk_shape");
        int[] inner = ZarrArray.lengths(lengths, shape.length);
        if (IntStream.range(0, shape.length).anyMatch(i -> shape[i] % inner[i] != 0)) {
            throw lengths.mustBe("a divisor of the shard's " + Arrays.toString(shape));
        }
        int[] grid =
                IntStream.range(0, shape.length).map(i -> shape[i] / inner[i]).toArray();
        double chunks = Arrays.stream(grid).asDoubleStream().reduce(1, (a, b) -> a * b);
        if (chunks > MOST_INNER_CHUNKS) {
            throw lengths.bad(
                    "a shard would have %,.0f chunks, but the most is %,d".formatted(chunks, MOST_INNER_CHUNKS));
        }
        return new Shard(grid, inner, ofVersion3(settings.get("codecs"), inner), index(settings, (int) chunks), fill);
    }

    private static ShardIndex index(Json settings, int chunks) {
        List<Json> steps = settings.get("index_codecs").items();
        List<String> names = steps.stream().map(step -> name(step).string()).toList();
        if (!names.equals(List.of("bytes")) && !names.equals(List.of("bytes", "crc32c"))) {
            throw settings.get("index_codecs").mustBe("bytes, and perhaps crc32c");
        }
        Json place = settings.get("index_location");
        if (place.isPresent() && !place.is("start") && !place.is("end")) {
            throw place.mustBe("start or end");
        }
        ByteOrder order = isBig(steps.getFirst()) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new ShardIndex(chunks, !place.is("start"), order, names.size() == 2);
    }

    private static BytesCodec bytesCodec(Json name, Json settings) {
        return switch (name.string().replaceFirst("^numcodecs\\.", "")) {
            case "zstd" -> Zstd::decode;
            case "blosc" -> Blosc::decode;
            case "gzip", "zlib" -> Deflate::decode;
            case "lz4" -> Lz4::decode;
            case "crc32c" -> Crc32c::decode;
            case "shuffle" -> Shuffle.codec(settings.get("elementsize").integer(1, 256));
            default -> throw unknown(name);
        };
    }

    private static UncheckedIOException unknown(Json name) {
        return name.bad(
                "the codec %s cannot be read: those that can are blosc, zstd, gzip, zlib, lz4, shuffle and crc32c"
                        .formatted(name.string()));
    }

    /** Returns the names of the steps that pack the bytes. */
    static List<String> describe(Json array) {
        Stream<Json> names = array.get("codecs").isPresent()
                ? array.get("codecs").items().stream().map(CodecParser::name)
                : stepsOfVersion2(array).stream().map(step -> step.get("id"));
        Stream<String> inner =
                array.get("codecs").items().stream().flatMap(step -> describe(step.get("configuration")).stream());
        return Stream.concat(inner, names.map(Json::string))
                .filter(name -> !name.matches("bytes|endian|transpose|sharding_indexed"))
                .toList();
    }
}
