package dev.texel.texture;

import dev.texel.data.Buffer;
import dev.texel.data.Codec;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.OnHost;
import dev.texel.data.memory.Specialized;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.View;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What every kind of texture does: it sends a read to the hardware or to the interpolator, and converts the result. */
final class TextureReader {
    private final TexturePlan layout;
    private final Format format;
    private final TexelReader texels;
    private final SoftwareFilter interpolator;

    /** Absent if the interpolator does the sampling. */
    private final @Nullable View view;

    @Specialized
    private final boolean interpolated;

    @Specialized
    private final boolean scaled;

    @Specialized
    private final boolean mipmapped;

    @Specialized
    private final boolean gathers;

    /** Where a texture is read. */
    record Point(float x, float y, float z, int layer, float lod) {}

    TextureReader(TexturePlan layout) {
        TextureRules.check(layout);
        BorderTexel border = BorderTexel.of(layout);
        this.layout = layout;
        this.format = layout.format();
        this.texels = new TexelReader(layout, border);
        this.interpolator = new SoftwareFilter(layout, texels);
        this.interpolated = layout.isInterpolated() || layout.isWide();
        this.view = interpolated ? null : layout.sampledView(border);
        this.scaled = layout.isScaled();
        this.mipmapped = layout.backing() == Backing.MIPMAPPED_ARRAY;
        this.gathers = !interpolated
                && !mipmapped
                && layout.shape() == Shape.PLAIN_2D
                && layout.backing() != Backing.POINTER
                && format.component().bytes() <= Integer.BYTES;
    }

    static TextureReader of(Shape shape, Image image, Sampler sampler) {
        Backing backing = shape == Shape.PLAIN_2D ? Backing.ANY : Backing.ARRAY;
        return new TextureReader(TexturePlan.of(shape, backing, List.of(Memory.of(image)), sampler));
    }

    static TextureReader of(Image picture, Sampler sampler, Storage storage) {
        Backing backing = switch (storage) {
            case AUTO -> Backing.ANY;
            case ARRAY -> Backing.ARRAY;
            case PITCHED -> Backing.POINTER;
        };
        return new TextureReader(TexturePlan.of(Shape.PLAIN_2D, backing, List.of(Memory.of(picture)), sampler));
    }

    static TextureReader of(Shape shape, Mipmap mipmap, Sampler sampler) {
        List<Memory> levels = mipmap.levels().stream().map(Memory::of).toList();
        TextureReader source = new TextureReader(TexturePlan.of(shape, Backing.MIPMAPPED_ARRAY, levels, sampler));
        mipmap.requireHalving(shape.isCube() ? 2 : shape.coordinates());
        return source;
    }

    static TextureReader of(Buffer buffer, ReadMode readMode) {
        return new TextureReader(
                TexturePlan.of(Shape.LINEAR, Backing.POINTER, List.of(Memory.of(buffer)), bufferSampler(readMode)));
    }

    static Sampler bufferSampler(ReadMode readMode) {
        return Sampler.point().withAddress(Address.BORDER).withReadMode(readMode);
    }

    TexturePlan layout() {
        return layout;
    }

    Format format() {
        return format;
    }

    TexelReader texels() {
        return texels;
    }

    Float4 floats(Point at) {
        requireScaled();
        return interpolated ? interpolator.floats(at) : floats(sample(at));
    }

    Double4 doubles(Point at) {
        requireUnscaled();
        return interpolated ? interpolator.doubles(at) : stored(sample(at)).doubles();
    }

    Int4 ints(Point at) {
        return bits(at).ints();
    }

    <T> T decode(Point at, Codec<T> codec) {
        return bits(at).decode(codec);
    }

    private RawTexel bits(Point at) {
        if (interpolated) {
            (format.pixelBytes() > TexturePlan.TEXEL_BYTES ? InvalidRead.WIDE_BITS : InvalidRead.INTERPOLATED_BITS)
                    .refuse(format.component());
            return texels.read(0, 0, 0, 0); // never reached, but compiled
        }
        return stored(sample(at));
    }

    Float4 gatherFloats(float x, float y, int channel) {
        requireScaled();
        Int4 words = gather(x, y, channel);
        return scaled ? RawTexel.asFloats(words) : quad(words).floats();
    }

    Int4 gatherInts(float x, float y, int channel) {
        requireUnscaled();
        return quad(gather(x, y, channel)).ints();
    }

    /** Takes four texels' values as the four channels of one. */
    private RawTexel quad(Int4 words) {
        return new RawTexel(new Format(format.component(), 4), ReadMode.ELEMENT, words, words);
    }

    /** The hardware needs a constant channel. */
    private Int4 gather(float x, float y, int channel) {
        if (!gathers) {
            InvalidRead.GATHER.refuse(format.component());
        }
        if (!gathers || Memory.checkIndex(channel, 4) >= format.channels()) {
            return Int4.ZERO;
        }
        return switch (channel) {
            case 0 -> view().gather(x, y, 0);
            case 1 -> view().gather(x, y, 1);
            case 2 -> view().gather(x, y, 2);
            default -> view().gather(x, y, 3);
        };
    }

    Int4 fetch(int index) {
        return view().fetch(index);
    }

    private Int4 sample(Point at) {
        return mipmapped
                ? view().sampleLod(at.x(), at.y(), at.z(), at.layer(), at.lod())
                : view().sample(at.x(), at.y(), at.z(), at.layer());
    }

    /** Converts what the view returned. */
    Float4 floats(Int4 words) {
        requireScaled();
        if (!scaled) {
            return stored(words).floats();
        }
        return RawTexel.asFloats(new Int4(words.x(), words.y(), words.z(), format.channels() == 3 ? 0 : words.w()));
    }

    /** Converts what the view returned. */
    RawTexel stored(Int4 words) {
        requireUnscaled();
        return new RawTexel(format, ReadMode.ELEMENT, words, words);
    }

    private void requireScaled() {
        if (format.component().isScaled() && !scaled) {
            refuseReadMode(InvalidRead.FLOATS_IN_ELEMENT_MODE);
        }
    }

    private void requireUnscaled() {
        if (scaled) {
            refuseReadMode(InvalidRead.NUMBERS_IN_SCALED_MODE);
        }
    }

    /** If a kernel picks among unlike textures, the tests above do not fold, and a blameless one gets here too. */
    @OnHost
    private void refuseReadMode(InvalidRead misuse) {
        boolean atFault = format.component().isScaled() && scaled == (misuse == InvalidRead.NUMBERS_IN_SCALED_MODE);
        (atFault ? misuse : InvalidRead.UNLIKE_TEXTURES).refuse(format.component());
    }

    private View view() {
        return Objects.requireNonNull(view);
    }
}
