package dev.texel.ops.chunk;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.ArrayDeque;
import java.util.Comparator;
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
    private final Map<Layout, Deque<Image>> idle;
    private final int device;

    private record Layout(int device, Format format, Size size) {}

    public ImagePool() {
        this(new HashMap<>(), 0);
    }

    private ImagePool(Map<Layout, Deque<Image>> idle, int device) {
        this.idle = idle;
        this.device = device;
    }

    /** Returns this pool as one of several devices sees it. An image serves one device alone, which has its copy. */
    public ImagePool forDevice(int number) {
        return new ImagePool(idle, number);
    }

    /** Returns an idle image, which may hold anything. */
    public Optional<Image> take(Format format, Size size) {
        return take(new Layout(device, format, size));
    }

    private Optional<Image> take(Layout layout) {
        synchronized (idle) {
            Deque<Image> alike = idle.get(layout);
            if (alike != null && alike.size() == 1) {
                idle.remove(layout);
            }
            return Optional.ofNullable(alike).map(Deque::pop);
        }
    }

    public void giveBack(Image image) {
        synchronized (idle) {
            idle.computeIfAbsent(new Layout(device, image.format(), image.size()), _ -> new ArrayDeque<>())
                    .push(image);
        }
    }

    /** Frees idle images that have this many bytes together, or all that there are. This device's go first. */
    public void free(long bytes) {
        for (long left = bytes; left > 0; ) {
            Optional<Image> any = takeAny();
            any.ifPresent(Image::close); // outside the lock, since it waits for the device
            left -= any.map(Image::byteSize).orElse(left);
        }
    }

    private Optional<Image> takeAny() {
        synchronized (idle) {
            return idle.keySet().stream()
                    .min(Comparator.comparing(layout -> layout.device() != device))
                    .flatMap(this::take);
        }
    }

    @Override
    public void close() {
        free(Long.MAX_VALUE);
    }
}
