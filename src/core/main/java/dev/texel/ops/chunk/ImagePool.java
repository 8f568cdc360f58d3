package dev.texel.ops.chunk;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Hands images on from one chunk to the next. Fresh memory must be mapped and cleared, which takes about as long as
 * reading a file into it; and a GPU moves memory faster once it has pinned it. Idle images make way for new ones, so
 * together they never take more than was once in use.
 */
public final class ImagePool implements AutoCloseable {
    private final Map<Layout, Deque<Image>> idle = new HashMap<>();

    private record Layout(Format format, Size size) {}

    /** Returns an idle image, which may hold anything. */
    public synchronized Optional<Image> take(Format format, Size size) {
        Layout layout = new Layout(format, size);
        Deque<Image> alike = idle.get(layout);
        if (alike != null && alike.size() == 1) {
            idle.remove(layout);
        }
        return Optional.ofNullable(alike).map(Deque::pop);
    }

    public synchronized void giveBack(Image image) {
        idle.computeIfAbsent(new Layout(image.format(), image.size()), _ -> new ArrayDeque<>())
                .push(image);
    }

    /** Frees idle images that have this many bytes together, or all that there are. */
    public void free(long bytes) {
        for (long left = bytes; left > 0; ) {
            Optional<Image> any = takeAny();
            any.ifPresent(Image::close); // outside the lock, since it waits for the device
            left -= any.map(Image::byteSize).orElse(left);
        }
    }

    private synchronized Optional<Image> takeAny() {
        return idle.keySet().stream().findFirst().flatMap(layout -> take(layout.format(), layout.size()));
    }

    @Override
    public void close() {
        free(Long.MAX_VALUE);
    }
}
