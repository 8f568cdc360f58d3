package dev.texel.ops.chunk;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hands one thread's images on from a chunk to the next. Fresh memory must be mapped and cleared, which takes about as
 * long as reading a file into it; and a GPU moves memory faster once it has pinned it.
 */
public final class ImagePool implements AutoCloseable {
    private final Map<Layout, Deque<Image>> free = new HashMap<>();
    private final List<Image> taken = new ArrayList<>();

    private record Layout(Format format, Size size) {}

    /** Returns an image that may hold anything. */
    public Image take(Format format, Size size) {
        Deque<Image> alike = shelf(format, size);
        Image image = alike.isEmpty() ? Image.of(format, size) : alike.removeFirst();
        image.markScratch();
        taken.add(image);
        return image;
    }

    /** Frees the images that the chunk has not taken, before its own take any memory. */
    public void closeUnused() {
        free.values().forEach(images -> images.forEach(Image::close));
        free.clear();
    }

    public void takeBack() {
        taken.forEach(image -> shelf(image.format(), image.size()).addLast(image));
        taken.clear();
    }

    private Deque<Image> shelf(Format format, Size size) {
        return free.computeIfAbsent(new Layout(format, size), _ -> new ArrayDeque<>());
    }

    @Override
    public void close() {
        takeBack();
        closeUnused();
    }
}
