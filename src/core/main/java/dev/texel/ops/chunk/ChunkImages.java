package dev.texel.ops.chunk;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * The images that a chunk owns, and the stages in which each is alive. A stage ends with each batch. So do the images
 * that were made within the batch, unless a later stage takes them over.
 */
public final class ChunkImages {
    private static final int NEVER = Integer.MAX_VALUE;

    private final ImagePool pool;
    private final List<Lease> leases = new ArrayList<>();
    private final List<Lease> alive = new ArrayList<>();
    private final Deque<Lease> spare = new ArrayDeque<>();
    private int stage;

    private enum Origin {
        POOL,
        FRESH,
        /** It is for one use alone. */
        PRIVATE
    }

    private static final class Lease {
        private final Image image;
        private final Origin origin;
        private final int first;
        private int last = NEVER;

        private Lease(Image image, Origin origin, int first) {
            this.image = image;
            this.origin = origin;
            this.first = first;
        }
    }

    public ChunkImages(ImagePool pool) {
        this.pool = pool;
    }

    /** Returns an image that may hold anything. */
    public Image any(Format format, Size size) {
        for (Lease lease : spare) {
            if (lease.image.format().equals(format) && lease.image.size().equals(size)) {
                spare.remove(lease);
                lease.last = NEVER;
                alive.add(lease);
                return lease.image;
            }
        }
        Optional<Image> idle = pool.take(format, size);
        return add(idle.orElseGet(() -> Image.of(format, size)), idle.isPresent() ? Origin.POOL : Origin.FRESH);
    }

    /** Returns an image of zeros, which is never handed on. */
    public Image zeros(Format format, Size size) {
        return add(Image.of(format, size), Origin.PRIVATE);
    }

    /** Calls what asks for a batch's images, and ends the stage. */
    public void batch(Runnable work) {
        int outer = alive.size();
        work.run();
        while (alive.size() > outer) {
            Lease lease = alive.removeLast();
            lease.last = stage;
            if (lease.origin != Origin.PRIVATE) {
                spare.push(lease);
            }
        }
        stage++;
    }

    /** Returns the most memory that is in use in any stage. */
    public long peak(ToLongFunction<Image> bytes) {
        long[] change = new long[stage + 2];
        for (Lease lease : leases) {
            change[lease.first] += bytes.applyAsLong(lease.image);
            change[Math.min(lease.last, stage) + 1] -= bytes.applyAsLong(lease.image);
        }
        long now = 0;
        long most = 0;
        for (long more : change) {
            now += more;
            most = Math.max(most, now);
        }
        return most;
    }

    /** Returns the memory of all the images together. */
    public long total(ToLongFunction<Image> bytes) {
        return leases.stream()
                .mapToLong(lease -> bytes.applyAsLong(lease.image))
                .sum();
    }

    /** Frees the images that ended before a stage, and as many of the pool's idle ones as its new images need room. */
    public void enter(int next) {
        long fresh = 0;
        for (Lease lease : leases) {
            if (lease.last == next - 1) {
                lease.image.close();
                fresh -= lease.image.byteSize();
            } else if (lease.first == next && lease.origin != Origin.POOL) {
                fresh += lease.image.byteSize();
            }
        }
        pool.free(fresh);
    }

    /** Ends the chunk. Only images that have their memory, and no failure to report, are worth keeping. */
    public void release(boolean started, boolean delivered) {
        for (Lease lease : leases) {
            if (started
                    ? delivered && lease.last == NEVER && lease.origin != Origin.PRIVATE
                    : lease.origin == Origin.POOL) {
                pool.giveBack(lease.image);
            } else {
                lease.image.close();
            }
        }
    }

    private Image add(Image image, Origin origin) {
        image.markScratch();
        Lease lease = new Lease(image, origin, stage);
        leases.add(lease);
        alive.add(lease);
        return image;
    }
}
