package dev.texel.data;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of any type that has a {@link Codec}.
 *
 * {@snippet :
 * Elements<Float4> points = Elements.allocate(Codec.ofFloat4(), 100);
 * points.set(0, new Float4(1, 2, 3, 1));
 * }
 *
 * @param <T> the element type
 */
public final class Elements<T> extends Buffer {
    private final Codec<T> codec;
    private final Format format;

    private Elements(Codec<T> codec, Format format, long length, @Nullable MemorySegment wrapped) {
        super(format, length, wrapped);
        this.codec = codec;
        this.format = format;
    }

    /** Returns a buffer whose bits are all zero. */
    public static <T> Elements<T> allocate(Codec<T> codec, long length) {
        return new Elements<>(codec, Codecs.formatOf(codec), length, null);
    }

    /** Returns a view of native memory, which its owner may read and change between runs. */
    public static <T> Elements<T> wrap(Codec<T> codec, MemorySegment segment) {
        Format format = Codecs.formatOf(codec);
        return new Elements<>(codec, format, segment.byteSize() / format.pixelBytes(), segment);
    }

    /** Returns a buffer with a copy of these values. */
    public static <T> Elements<T> of(Codec<T> codec, List<? extends T> values) {
        Elements<T> buffer = allocate(codec, values.size());
        long index = 0;
        for (T value : values) {
            buffer.set(index++, value);
        }
        return buffer;
    }

    /** Returns how elements are stored. */
    public Codec<T> codec() {
        return codec;
    }

    /** Returns an element. */
    public T get(long index) {
        return new Cell(memory, format, checked(index), 0, 0).get(codec);
    }

    /** Replaces an element. */
    public void set(long index, T value) {
        new Cell(memory, format, checked(index), 0, 0).set(codec, value);
    }

    /** Returns an unmodifiable copy on the heap. */
    public List<T> toList() {
        return IntStream.range(0, arrayLength()).mapToObj(this::get).toList();
    }
}
