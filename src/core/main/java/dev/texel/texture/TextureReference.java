package dev.texel.texture;

import dev.texel.data.Format;
import dev.texel.data.memory.OnHost;
import dev.texel.texture.unit.Backing;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named slot that kernels read and the host binds, as in CUDA before version 12. Its kind of texture, format and
 * read mode are fixed. The data, filter, addressing and coordinates may change between runs, with no new compilation.
 * Any thread may bind it, but not while a graph that reads it is in {@code run}.
 *
 * {@snippet :
 * TextureReference<Texture2D> slot = TextureReference.of("source", Texture2D.class, Format.GREY8, ReadMode.SCALED);
 * Image out = Image.of(Format.GREY8, 64, 64);
 * Task copy = Task.fill(out, (x, y) -> slot.get().sample(x + 0.5f, y + 0.5f));
 * slot.bind(Texture2D.of(Image.like(out), Sampler.point()));
 * }
 *
 * @param <T> the kind of texture
 */
public final class TextureReference<T extends Texture> {
    private final String name;
    private final Class<T> kind;
    private final Format format;
    private final ReadMode readMode;
    private volatile @Nullable T bound;

    private TextureReference(String name, Class<T> kind, Format format, ReadMode readMode) {
        this.name = Objects.requireNonNull(name, "name");
        this.kind = Objects.requireNonNull(kind, "kind");
        this.format = Objects.requireNonNull(format, "format");
        this.readMode = Objects.requireNonNull(readMode, "readMode");
    }

    /** Returns an unbound slot. Errors use its name. */
    public static <T extends Texture> TextureReference<T> of(
            String name, Class<T> kind, Format format, ReadMode readMode) {
        return new TextureReference<>(name, kind, format, readMode);
    }

    /**
     * Binds a texture in place of any other.
     *
     * @throws IllegalArgumentException if it would need other code: it has another format or read mode, layers, a
     *     mipmap, or a filter other than point and linear. The slot then stays as it was.
     */
    public void bind(T texture) {
        bind(texture, texture.sampler());
    }

    /**
     * Reads the bound data through another sampler from now on.
     *
     * @throws IllegalStateException if the slot is unbound
     * @throws IllegalArgumentException as {@link #bind} does, or if the sampler does not suit the data
     */
    public void setSampler(Sampler sampler) {
        bind(get(), sampler);
    }

    /** Empties the slot, which then no longer keeps the data reachable. */
    public void unbind() {
        bound = null;
    }

    /** Tells whether the slot holds a texture. */
    public boolean isBound() {
        return bound != null;
    }

    /**
     * Returns the bound texture. A kernel gets the one that is bound when it is launched.
     *
     * @throws IllegalStateException if the slot is unbound
     */
    @OnHost
    public T get() {
        T texture = bound;
        if (texture == null) {
            throw new IllegalStateException(this + " is not bound: call bind before it is read");
        }
        return texture;
    }

    private void bind(T texture, Sampler sampler) {
        TexturePlan plan = texture.reader.plan().rebindable(sampler);
        if (!texture.format().equals(format)) {
            throw refusal("holds %s, not %s".formatted(format, texture.format()));
        }
        if (format.component().isScaled() && sampler.readMode() != readMode) {
            throw refusal("reads in mode %s, not %s: use withReadMode(ReadMode.%1$s)"
                    .formatted(readMode, sampler.readMode()));
        }
        if (plan.needsSoftwareFilter()) {
            throw refusal(
                    "takes the filters POINT and LINEAR, not " + sampler.filter() + ": capture that texture itself");
        }
        if (plan.shape().isLayered() || plan.backing() == Backing.MIPMAPPED_ARRAY) {
            throw refusal("takes neither layers nor a mipmap: capture that texture itself");
        }
        bound = kind.cast(texture.withReader(new TextureReader(plan)));
    }

    private IllegalArgumentException refusal(String reason) {
        return new IllegalArgumentException(this + " " + reason);
    }

    @Override
    public String toString() {
        return "texture reference \"" + name + "\"";
    }
}
