package dev.texel.texture.unit;

import dev.texel.data.Component;
import dev.texel.data.Int4;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Specialized;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A texture object: memory, its texel format and a sampler state.
 *
 * <p>The four fetches are the compiler's intrinsics. Where a device has the hardware, each becomes one instruction;
 * elsewhere their Java, which is the model, is compiled like any other code. Each returns four words: the bits of
 * floats if {@link #returnsFloats()}, else integers.
 */
public final class View {
    /** The longest axis, other than a buffer's, whose positions the model can hold. Hopper's own limits are lower. */
    public static final int LONGEST_AXIS = 1 << 20;

    private final Shape shape;
    private final Backing backing;
    private final Component component;

    @Specialized
    private final int channels;

    @Specialized
    private final boolean rebindable;

    private final Memory[] levels;
    private final UnitState state;
    private final Model model;
    private final boolean hasMargin;
    /** Only a view of someone else's memory has this, since Texel's own is aligned. */
    private final @Nullable MarginAddressing margin;

    /**
     * Describes a texture.
     *
     * @param component at most 32 bits wide; it need not be the memory's own, whose bits it then reinterprets
     * @param channels 1, 2 or 4
     * @param levels the finest first
     * @param rebindable see {@link #isRebindable()}
     */
    public View(
            Shape shape,
            Backing backing,
            Component component,
            int channels,
            List<Memory> levels,
            UnitState state,
            boolean rebindable) {
        this(shape, backing, component, channels, levels, state, rebindable, false);
    }

    private View(
            Shape shape,
            Backing backing,
            Component component,
            int channels,
            List<Memory> levels,
            UnitState state,
            boolean rebindable,
            boolean hasMargin) {
        this.shape = shape;
        this.backing = backing;
        this.component = component;
        this.channels = channels;
        this.levels = levels.toArray(Memory[]::new);
        this.state = state;
        this.rebindable = rebindable;
        this.model = new Model(this);
        this.hasMargin = hasMargin;
        this.margin = !hasMargin && suitsMargin() ? new MarginAddressing(this, model) : null;
    }

    /** A reference's sampler is not compiled in, and addressing for any sampler would cost more than a copy. */
    private boolean suitsMargin() {
        Memory memory = levels[0];
        boolean picture = shape == Shape.PLAIN_2D
                && !rebindable
                && (backing == Backing.ANY || backing == Backing.POINTER)
                && Math.max(memory.width(), memory.height()) <= MarginAddressing.LONGEST_AXIS;
        return memory.borrowed() != null && !memory.isPacked() && (picture || shape == Shape.LINEAR);
    }

    View withMargin(UnitState other) {
        return new View(shape, backing, component, channels, List.of(levels), other, rebindable, true);
    }

    /** Tells whether {@link #samplePastMargin} or {@link #fetchPastMargin} can serve this view. */
    public boolean canReadPastMargin() {
        return margin != null;
    }

    /**
     * Tells whether a device may lay this view's texture over more texels than its own, to their left, provided that it
     * adds their number to each x, rounding down.
     */
    public boolean hasMargin() {
        return hasMargin;
    }

    MarginAddressing margin() {
        return Objects.requireNonNull(margin);
    }

    public Shape shape() {
        return shape;
    }

    public Backing backing() {
        return backing;
    }

    public Component component() {
        return component;
    }

    public int channels() {
        return channels;
    }

    public int levelCount() {
        return levels.length;
    }

    public Memory level(int index) {
        return levels[index];
    }

    public UnitState state() {
        return state;
    }

    /** Tells whether a texture reference holds this view, so that its code must serve any filter and addressing. */
    public boolean isRebindable() {
        return rebindable;
    }

    public boolean returnsFloats() {
        return component.isFloat() || state.readNormalized();
    }

    /** CUDA's {@code tex1D}, {@code tex2DLayered}, {@code texCubemap} and so on. Unused arguments are 0. */
    public Int4 sample(float x, float y, float z, int layer) {
        return model.sample(x, y, z, layer, LevelOfDetail.NONE);
    }

    /** The same at an explicit level of detail: CUDA's {@code tex2DLod} and its kin. */
    public Int4 sampleLod(float x, float y, float z, int layer, float lod) {
        return model.sample(x, y, z, layer, lod);
    }

    /** CUDA's {@code tex2Dgather}. The channel is a constant in compiled code. */
    public Int4 gather(float x, float y, int channel) {
        return model.gather(x, y, channel);
    }

    /** CUDA's {@code tex1Dfetch}. */
    public Int4 fetch(int index) {
        return model.fetch(index);
    }

    /** Gives what {@link #sample} does, from a view that {@linkplain #hasMargin has a margin}. */
    public Int4 samplePastMargin(float x, float y, float z, int layer) {
        return margin().sample(x, y);
    }

    /** Gives what {@link #fetch} does, from a view that {@linkplain #hasMargin has a margin}. */
    public Int4 fetchPastMargin(int index) {
        return margin().fetch(index);
    }
}
