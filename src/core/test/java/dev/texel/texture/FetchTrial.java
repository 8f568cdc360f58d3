package dev.texel.texture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Codec;
import dev.texel.data.Component;
import dev.texel.data.Data;
import dev.texel.data.Elements;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.device.Verification;
import dev.texel.kernel.Graph;
import dev.texel.kernel.Task;
import dev.texel.texture.ReadMethod.Read;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** One seeded texture, with random contents, sampler and coordinates. */
final class FetchTrial {
    private static final float[] ODD = {
        Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, -0f, -Float.MIN_VALUE, 3e38f, -1e9f, 0x1p24f
    };

    static final List<Kind> KINDS = List.of(Kind.values());
    private static final List<Filter> FILTERS = List.of(Filter.POINT, Filter.LINEAR, Filter.PRECISE, Filter.CUBIC);
    private static final List<Address> ADDRESSES = List.of(Address.CLAMP, Address.BORDER, Address.WRAP, Address.MIRROR);

    /** There are 15 of these and 19 kinds. Those are coprime, so counting through both at once reaches every pair. */
    private static final List<Reading> READINGS = Stream.of(Component.values())
            .flatMap(component -> Stream.of(ReadMode.values()).map(mode -> new Reading(component, mode)))
            .filter(Reading::exists)
            .toList();

    private record Reading(Component component, ReadMode mode) {
        boolean exists() {
            return mode == ReadMode.SRGB
                    ? component == Component.UINT8
                    : mode == ReadMode.ELEMENT || component.isScaled();
        }

        boolean blends() {
            return mode != ReadMode.ELEMENT || component == Component.FLOAT16 || component == Component.FLOAT32;
        }
    }

    enum Kind {
        ROW,
        PICTURE,
        VOLUME,
        PITCHED,
        ARRAY,
        ROWS,
        PICTURES,
        CUBE,
        CUBES,
        GATHER,
        BUFFER,
        TEXEL,
        MIP_ROW,
        MIP_PICTURE,
        MIP_VOLUME,
        MIP_ROWS,
        MIP_PICTURES,
        MIP_CUBE,
        MIP_CUBES;

        boolean isMipmapped() {
            return name().startsWith("MIP");
        }

        boolean isCube() {
            return name().contains("CUBE");
        }

        boolean needsHardware() {
            return isMipmapped() || isCube() || this == GATHER || this == BUFFER;
        }
    }

    private final List<Data> data = new ArrayList<>();
    private final SplittableRandom random;
    private final int fetches;
    private final Kind kind;
    private final Reading reading;
    private final Format format;
    private final Sampler sampler;
    private final Size size;

    FetchTrial(int seed, int fetches) {
        this.fetches = fetches;
        random = new SplittableRandom(seed);
        Kind drawn = KINDS.get(seed % KINDS.size());
        reading = READINGS.get(seed % READINGS.size());
        boolean long64 = reading.component().bytes() == Long.BYTES;
        kind = long64 && drawn == Kind.GATHER ? Kind.PICTURE : drawn;
        format = new Format(reading.component(), random.nextInt(1, long64 && kind.needsHardware() ? 3 : 5));
        sampler = sampler();
        size = size();
    }

    long verifyOn(Device device) {
        Image out = keep(Image.of(new Format(readMethod().exact, 4), fetches, 1));
        Image points = points();
        Read read = read(readMethod());
        Task task = Task.fill4(out, (i, _) -> read.at(points.get4(i, 0), i % 7 - 2));
        Verification verification = device.verify(Graph.of(task));
        data.forEach(Data::close);
        assertThat(verification.isIdentical())
                .as("%s of %s, %s, %s: %s", kind, size, format, sampler, verification)
                .isTrue();
        return verification.compared();
    }

    private ReadMethod readMethod() {
        boolean interpolates = sampler.filter() == Filter.PRECISE || sampler.filter() == Filter.CUBIC;
        if (reading.blends()) {
            return ReadMethod.FLOATS;
        }
        return interpolates || reading.component().bytes() == Long.BYTES ? ReadMethod.DOUBLES : ReadMethod.INTS;
    }

    private Sampler sampler() {
        Filter filter = FILTERS.get(random.nextInt(kind.needsHardware() || random.nextBoolean() ? 2 : 4));
        if (reading.blends() && filter == Filter.POINT && random.nextBoolean()) {
            filter = Filter.LINEAR;
        }
        boolean normalized = kind.isMipmapped() || kind.isCube() || random.nextBoolean();
        boolean seamless = kind.isCube() && random.nextBoolean();
        int unlessSeamless = normalized || filter == Filter.PRECISE || filter == Filter.CUBIC ? 4 : 2;
        Address[] modes = random.ints(3, 0, seamless ? 1 : unlessSeamless)
                .mapToObj(ADDRESSES::get)
                .toArray(Address[]::new);
        return Sampler.of(filter == Filter.LINEAR && !reading.blends() ? Filter.POINT : filter)
                .withReadMode(reading.mode())
                .withCoordinates(normalized ? Coordinates.NORMALIZED : Coordinates.PIXEL)
                .withAddress(modes[0], modes[1], modes[2])
                .withBorder(new Float4(random.nextFloat(), random.nextFloat(-2, 2), random.nextFloat(-99, 0), 1))
                .withCubeEdges(seamless ? CubeEdges.SEAMLESS : CubeEdges.PER_FACE)
                .withMipFilter(reading.blends() && random.nextInt(4) > 0 ? MipFilter.LINEAR : MipFilter.POINT)
                .withLodBias(random.nextFloat(-1, 1))
                .withLodRange(random.nextFloat(0.5f), random.nextFloat(1, 6));
    }

    private Size size() {
        int width = random.nextInt(1, 20);
        int height = random.nextInt(1, 20);
        int depth = random.nextInt(1, 5);
        return switch (kind) {
            case ROW, MIP_ROW, BUFFER -> Size.of(width);
            case VOLUME, MIP_VOLUME, PICTURES, MIP_PICTURES -> Size.of(width, height, depth);
            case CUBE, MIP_CUBE -> Size.of(width, width, 6);
            case CUBES, MIP_CUBES -> Size.of(width, width, 6 * depth);
            default -> Size.of(width, height);
        };
    }

    private Image points() {
        boolean whole = kind == Kind.BUFFER || kind == Kind.TEXEL || sampler.coordinates() == Coordinates.PIXEL;
        Image points = keep(Image.of(Format.FLOAT4, fetches, 1));
        for (int i = 0; i < fetches; i++) {
            float x = coordinate(size.width(), whole);
            float y = coordinate(size.height(), whole);
            points.set(i, 0, new Float4(x, y, coordinate(size.depth(), whole), coordinate(4, true)));
        }
        return points;
    }

    /** A third lie on a boundary of the hardware's rounding, or one float away from it. */
    private float coordinate(int length, boolean inPixels) {
        int draw = random.nextInt(30);
        float pixels = random.nextFloat(kind.isCube() ? -length : -0.3f * length - 1, 1.3f * length + 1);
        float step = draw % 2 == 0 ? 2 : 512;
        float onBoundary = Math.round(pixels * step) / step / (inPixels ? 1 : length);
        if (draw < 10) {
            return onBoundary + random.nextInt(-1, 2) * Math.ulp(onBoundary);
        }
        return draw == 10 ? ODD[random.nextInt(ODD.length)] : pixels / (inPixels ? 1 : length);
    }

    private Read read(ReadMethod method) {
        return switch (kind) {
            case ROW -> method.sample(Texture1D.of(image(size), sampler));
            case ROWS -> method.sample(Texture1D.layered(image(size), sampler));
            case MIP_ROW -> method.sample(Texture1D.of(mipmap(false), sampler));
            case MIP_ROWS -> method.sample(Texture1D.layered(mipmap(true), sampler));
            case PICTURE -> method.sample(Texture2D.of(image(size), sampler));
            case PITCHED -> method.sample(Texture2D.of(image(size), sampler, Storage.PITCHED));
            case ARRAY -> method.sample(Texture2D.of(image(size), sampler, Storage.ARRAY));
            case PICTURES -> method.sample(Texture2D.layered(image(size), sampler));
            case MIP_PICTURE -> method.sample(Texture2D.of(mipmap(false), sampler));
            case MIP_PICTURES -> method.sample(Texture2D.layered(mipmap(true), sampler));
            case VOLUME -> method.sample(Texture3D.of(image(size), sampler));
            case MIP_VOLUME -> method.sample(Texture3D.of(mipmap(false), sampler));
            case CUBE -> method.sample(TextureCube.of(image(size), sampler));
            case CUBES -> method.sample(TextureCube.layered(image(size), sampler));
            case MIP_CUBE -> method.sample(TextureCube.of(mipmap(true), sampler));
            case MIP_CUBES -> method.sample(TextureCube.layered(mipmap(true), sampler));
            case GATHER -> method.gather(Texture2D.of(image(size), sampler));
            case TEXEL -> method.texel(Texture2D.of(image(size), sampler));
            case BUFFER ->
                method.fetch(BufferTexture.of(
                        keep(Pictures.randomBits(Elements.allocate(new Words(format), size.width()), random)),
                        reading.mode()));
        };
    }

    private Image image(Size extent) {
        boolean moderate = format.component().isFloat() && random.nextBoolean();
        return keep(
                moderate
                        ? Pictures.moderate(format, extent, random)
                        : Pictures.randomBits(Image.of(format, extent), random));
    }

    private Mipmap mipmap(boolean layered) {
        Image finest = Image.of(format, size);
        List<Image> blank = (layered ? Mipmap.layered(finest) : Mipmap.of(finest)).levels();
        return Mipmap.of(blank.stream().map(level -> image(level.size())).toList());
    }

    private <D extends Data> D keep(D made) {
        data.add(made);
        return made;
    }

    /** Gives a buffer any format. */
    private record Words(Format format) implements Codec<Int4> {
        @Override
        public Int4 decode(Int4 words) {
            return words;
        }

        @Override
        public Int4 encode(Int4 words) {
            return words;
        }
    }
}
