package dev.texel.compiler.capture;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one task's kernel reads from the host, as it was at the latest launch. */
public final class Snapshot {
    final @Nullable Object[] objects;
    final long[] numbers;

    Snapshot(int objects, int numbers) {
        this.objects = new Object[objects];
        this.numbers = new long[numbers];
    }

    /** Returns the object at the end of a path. */
    public Object object(int slot) {
        return Objects.requireNonNull(objects[slot]);
    }

    /** Returns the objects at the ends of all paths. */
    public List<Object> objects() {
        return Stream.of(objects).<Object>flatMap(Stream::ofNullable).toList();
    }

    /** Returns the bits of the arguments. */
    public long[] numbers() {
        return numbers;
    }
}
