package dev.texel.device.guest;

import dev.texel.data.Buffer;
import dev.texel.data.Bytes;
import dev.texel.data.Data;
import dev.texel.data.Float4;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.Task;
import dev.texel.texture.BufferTexture;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The image or buffer that stands for some {@link ForeignData} in Texel's kernels. The texture unit has no texel of
 * three channels, so such an image has two parts: the buffer that both runtimes share, and a copy padded to four.
 */
public final class ForeignProxy {
    private final Data shared;
    private final @Nullable Image padded;
    private final Map<Sampler, Sampled> textures = new ConcurrentHashMap<>();
    private volatile @Nullable Sampled latest;
    private volatile @Nullable BufferTexture fetched;

    private record Sampled(Sampler sampler, Texture texture) {}

    private ForeignProxy(Data shared, @Nullable Image padded) {
        this.shared = shared;
        this.padded = padded;
        shared.markScratch();
        if (padded != null) {
            padded.markScratch();
        }
    }

    /** Returns a proxy with no contents, for which a device then adopts the owner's buffer. */
    static ForeignProxy blank(ForeignData foreign) {
        Size size = foreign.size();
        if (size == null) {
            return new ForeignProxy(foreign.newBuffer(), null);
        }
        Image image = Image.of(foreign.format(), size);
        return foreign.format().channels() == 3
                ? new ForeignProxy(foreign.newBuffer(), image)
                : new ForeignProxy(image, null);
    }

    /** Returns a proxy over the host's memory. */
    static ForeignProxy onHost(ForeignData foreign) {
        Size size = foreign.size();
        if (size == null) {
            return new ForeignProxy(foreign.asBuffer(), null);
        }
        if (foreign.format().channels() == 3) {
            return new ForeignProxy(foreign.asBuffer(), Image.of(foreign.format(), size));
        }
        long bytes = size.count() * foreign.format().pixelBytes();
        return new ForeignProxy(
                Image.wrap(foreign.format(), size, foreign.bytes().asSlice(0, bytes)), null);
    }

    /** Returns a proxy whose textures see each of the host's writes at once, with no copy. Nothing may write it. */
    public static ForeignProxy live(ForeignData foreign) {
        Size size = foreign.size();
        return size != null && foreign.format().channels() == 3
                ? new ForeignProxy(foreign.asBuffer(), UnpaddedPixels.asImage(foreign.format(), size, foreign.bytes()))
                : onHost(foreign);
    }

    /** Returns an image's pixels. Those of three channels are the padded copy. */
    public Image image() {
        return padded != null ? padded : (Image) shared;
    }

    /** Returns an array's elements, or the channels of an image that has three. */
    public Buffer buffer() {
        return (Buffer) shared;
    }

    /** Returns a {@link Texture2D}, or a volume's {@link Texture3D}. A repeated call allocates nothing. */
    @SuppressWarnings("ReferenceEquality") // The same object again is the usual case, and needs no hashing.
    public Texture texture(Sampler sampler) {
        Sampled known = latest;
        if (known == null || known.sampler() != sampler) {
            known = textures.computeIfAbsent(sampler, this::sampled);
            latest = known;
        }
        return known.texture();
    }

    private Sampled sampled(Sampler sampler) {
        boolean volume = image().size().dimensions() == 3;
        return new Sampled(sampler, volume ? Texture3D.of(image(), sampler) : Texture2D.of(image(), sampler));
    }

    public BufferTexture bufferTexture() {
        BufferTexture known = fetched;
        if (known == null) {
            known = BufferTexture.of(buffer());
            fetched = known;
        }
        return known;
    }

    Memory shared() {
        return Memory.of(shared);
    }

    boolean hasPadded(Memory memory) {
        return padded != null && Memory.of(padded).equals(memory);
    }

    /** Returns the task that fills the padded copy from the shared buffer. */
    Task pad() {
        Image to = Objects.requireNonNull(padded);
        long width = to.width();
        return Task.forEach(to.width(), to.height(), (x, y) -> padPixel(to, x, y, 3 * (y * width + x)))
                .named("pad");
    }

    private void padPixel(Image to, int x, int y, long at) {
        if (shared instanceof Floats from) {
            to.set(x, y, new Float4(from.get(at), from.get(at + 1), from.get(at + 2), 0));
        } else {
            Bytes from = (Bytes) shared;
            to.set(x, y, new Int4(from.get(at) & 0xff, from.get(at + 1) & 0xff, from.get(at + 2) & 0xff, 0));
        }
    }

    /** Returns the task that fills the shared buffer from the padded copy. */
    Task unpad() {
        Image from = Objects.requireNonNull(padded);
        long width = from.width();
        return Task.forEach(from.width(), from.height(), (x, y) -> unpadPixel(from, x, y, 3 * (y * width + x)))
                .named("unpad");
    }

    private void unpadPixel(Image from, int x, int y, long at) {
        for (int channel = 0; channel < 3; channel++) {
            if (shared instanceof Floats to) {
                to.set(at + channel, from.get4(x, y).get(channel));
            } else {
                ((Bytes) shared).set(at + channel, (byte) from.getInt4(x, y).get(channel));
            }
        }
    }
}
