package dev.texel.device.guest;

import dev.texel.data.Buffer;
import dev.texel.data.Bytes;
import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Data;
import dev.texel.data.Doubles;
import dev.texel.data.Elements;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Shorts;
import dev.texel.data.Size;
import dev.texel.data.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Describes an image or array that another runtime owns. Its channels lie end to end: a pixel of three has no padding.
 *
 * @param size null for an array
 * @param bytes its memory on the host, of which an image may use only the start
 */
public record ForeignData(Format format, @Nullable Size size, MemorySegment bytes) {
    public ForeignData {
        long needed = size == null ? 0 : size.count() * format.channels();
        long present = bytes.byteSize() / format.component().bytes();
        if (needed > present) {
            throw new IllegalArgumentException(
                    "an image of %s needs %,d numbers, but its array holds %,d".formatted(size, needed, present));
        }
    }

    /** Describes an array. */
    public static ForeignData array(Component component, MemorySegment bytes) {
        return new ForeignData(new Format(component, 1), null, bytes);
    }

    /** Describes each of some objects, in their order. */
    public static Map<Object, ForeignData> describe(Set<Object> objects, Function<Object, ForeignData> describer) {
        Map<Object, ForeignData> described = new LinkedHashMap<>();
        objects.forEach(object -> described.put(object, describer.apply(object)));
        return described;
    }

    long numbers() {
        return bytes.byteSize() / format.component().bytes();
    }

    /** Returns a buffer of as many numbers, which has no contents yet. */
    Buffer newBuffer() {
        return switch (format.component()) {
            case UINT8, INT8 -> Bytes.allocate(numbers());
            case UINT16, INT16, FLOAT16 -> Shorts.allocate(numbers());
            case UINT32, INT32 -> Ints.allocate(numbers());
            case INT64 -> Longs.allocate(numbers());
            case FLOAT32 -> Floats.allocate(numbers());
            case FLOAT64 -> Doubles.allocate(numbers());
        };
    }

    /** Returns a view of the host's pixels, with the owner that {@link Memory.Origin} describes. */
    public Image image(@Nullable Object owner) {
        Size extent = Objects.requireNonNull(size);
        MemorySegment pixels = bytes.asSlice(
                0, extent.count() * format.channels() * format.component().bytes());
        return viewOf(
                owner,
                format.channels() == 3
                        ? UnpaddedPixels.asImage(format, extent, pixels)
                        : Image.wrap(format, extent, pixels));
    }

    /** Returns a view of all of the host's numbers. */
    public Buffer buffer(@Nullable Object owner) {
        return viewOf(owner, wrap());
    }

    /** Returns a view of the host's bytes as a codec's values. */
    public <T> Elements<T> elements(@Nullable Object owner, Codec<T> codec) {
        return viewOf(owner, Elements.wrap(codec, bytes));
    }

    private static <D extends Data> D viewOf(@Nullable Object owner, D data) {
        Memory.of(data).setOrigin(new Memory.Origin(owner));
        return data;
    }

    private Buffer wrap() {
        return switch (format.component()) {
            case UINT8, INT8 -> Bytes.wrap(bytes);
            case UINT16, INT16, FLOAT16 -> Shorts.wrap(bytes);
            case UINT32, INT32 -> Ints.wrap(bytes);
            case INT64 -> Longs.wrap(bytes);
            case FLOAT32 -> Floats.wrap(bytes);
            case FLOAT64 -> Doubles.wrap(bytes);
        };
    }
}
