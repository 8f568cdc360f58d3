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

/**
 * What every kind of texture shares: it sends a read to the hardware's view or to the {@link SoftwareFilter}, and
 * converts the result.
 */
final class TextureReader {
    private final TexturePlan plan;
    private final Format format;
    private final TexelReader texelReader;
    private final SoftwareFilter softwareFilter;

    /** Absent if the software filter does the sampling. */
    private final @Nullable View view;

    @Specialized
    private final boolean inSoftware;

    @Specialized
    private final boolean scaled;

    @Specialized
    private final boolean mipmapped;

    @Specialized
    private final boolean gathers;

    /** Where a texture is read. */
    record SamplePoint(float x, float y, float z, int layer, float lod) {}

    TextureReader(TexturePlan plan) {
        TextureRules.check(plan);
        BorderTexel border = BorderTexel.of(plan);
        this.plan = plan;
        this.format = plan.format();
        this.texelReader = new TexelReader(plan, border);
        this.softwareFilter = new SoftwareFilter(plan, texelReader);
        this.inSoftware = plan.needsSoftwareFilter() || plan.isWide();
        this.view = inSoftware ? null : plan.sampledView(border);
        this.scaled = plan.isScaled();
        this.mipmapped = plan.backing() == Backing.MIPMAPPED_ARRAY;
        this.gathers = !inSoftware
                && !mipmapped
                && plan.shape() == Shape.PLAIN_2D
                && plan.backing() != Backing.POINTER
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
        TextureReader reader = new TextureReader(TexturePlan.of(shape, Backing.MIPMAPPED_ARRAY, levels, sampler));
        mipmap.requireHalving(shape.isCube() ? 2 : shape.coordinates());
        return reader;
    }

    static TextureReader of(Buffer buffer, ReadMode readMode) {
        return new TextureReader(
                TexturePlan.of(Shape.LINEAR, Backing.POINTER, List.of(Memory.of(buffer)), bufferSampler(readMode)));
    }

    static Sampler bufferSampler(ReadMode readMode) {
        return Sampler.point().withAddress(Address.BORDER).withReadMode(readMode);
    }

    TexturePlan plan() {
        return plan;
    }

    Format format() {
        return format;
    }

    TexelReader texelReader() {
        return texelReader;
    }

    Float4 floats(SamplePoint at) {
        requireScaled();
        return inSoftware ? softwareFilter.floats(at) : floats(sample(at));
    }

    Double4 doubles(SamplePoint at) {
        requireUnscaled();
        return inSoftware ? softwareFilter.doubles(at) : rawTexel(sample(at)).doubles();
    }

    Int4 ints(SamplePoint at) {
        return bits(at).ints();
    }

    <T> T decode(SamplePoint at, Codec<T> codec) {
        return bits(at).decode(codec);
    }

    private RawTexel bits(SamplePoint at) {
        if (inSoftware) {
            (format.pixelBytes() > TexturePlan.TEXEL_BYTES ? InvalidRead.WIDE_BITS : InvalidRead.INTERPOLATED_BITS)
                    .refuse(format.component());
            // Never reached, since the refusal throws.
            return texelReader.read(0, 0, 0, 0);
        }
        return rawTexel(sample(at));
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

    /** The hardware's gather needs a constant channel, hence the switch. */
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

    private Int4 sample(SamplePoint at) {
        return mipmapped
                ? view().sampleLod(at.x(), at.y(), at.z(), at.layer(), at.lod())
                : view().sample(at.x(), at.y(), at.z(), at.layer());
    }

    /** Converts what the view returned to scaled floats. */
    Float4 floats(Int4 words) {
        requireScaled();
        if (!scaled) {
            return rawTexel(words).floats();
        }
        return RawTexel.asFloats(new Int4(words.x(), words.y(), words.z(), format.channels() == 3 ? 0 : words.w()));
    }

    /** Takes what the view returned as stored numbers. */
    RawTexel rawTexel(Int4 words) {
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

    /**
     * Throws on the host. If a kernel picks among textures with different formats or read modes, the tests above do not
     * fold, and this is called for every one of them, even one that is read correctly. For that one the error blames
     * the mixture.
     */
    @OnHost
    private void refuseReadMode(InvalidRead invalidRead) {
        boolean atFault =
                format.component().isScaled() && scaled == (invalidRead == InvalidRead.NUMBERS_IN_SCALED_MODE);
        (atFault ? invalidRead : InvalidRead.UNLIKE_TEXTURES).refuse(format.component());
    }

    private View view() {
        return Objects.requireNonNull(view);
    }
}
