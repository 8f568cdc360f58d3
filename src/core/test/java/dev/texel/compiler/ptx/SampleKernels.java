package dev.texel.compiler.ptx;

import static dev.texel.data.Component.FLOAT16;
import static dev.texel.data.Component.FLOAT32;
import static dev.texel.data.Component.FLOAT64;
import static dev.texel.data.Component.INT16;
import static dev.texel.data.Component.UINT8;

import dev.texel.data.Bytes;
import dev.texel.data.Data;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Size;
import dev.texel.kernel.Task;
import dev.texel.texture.Address;
import dev.texel.texture.BufferTexture;
import dev.texel.texture.Coordinates;
import dev.texel.texture.Mipmap;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture1D;
import dev.texel.texture.Texture2D;
import dev.texel.texture.Texture3D;
import dev.texel.texture.TextureCube;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tasks that between them use every kind of fetch, access and choice, at sizes that no tile divides. */
public final class SampleKernels {
    private static final int WIDTH = 67;
    private static final int HEIGHT = 37;
    private static final Sampler NORMALIZED = Sampler.linear().withCoordinates(Coordinates.NORMALIZED);

    private SampleKernels() {}

    public static List<Task> all() {
        return Stream.of(stores(), fetches(), choices(), List.of(arithmetic(), loop(), median()))
                .flatMap(List::stream)
                .toList();
    }

    /** Returns a task with arrays of both widths in private memory. */
    public static Task median() {
        Image in = noise(Image.of(Format.FLOAT, Size.of(WIDTH + 4, HEIGHT + 4)));
        return Task.fill(Image.of(Format.FLOAT, Size.of(WIDTH, HEIGHT)), (x, y) -> {
                    int[] window = new int[25];
                    double[] sums = new double[130];
                    for (int n = 0; n < window.length; n++) {
                        int value = (int) in.get(x + n % 5, y + n / 5);
                        int k = n;
                        for (; k > 0 && window[k - 1] > value; k--) {
                            window[k] = window[k - 1];
                        }
                        window[k] = value;
                        sums[k] += n;
                    }
                    return window[12] + (float) sums[x];
                })
                .named("median");
    }

    /** Fills data with seeded bytes. */
    public static <D extends Data> D noise(D data) {
        byte[] bytes = new byte[(int) data.byteSize()];
        new Random(bytes.length).nextBytes(bytes);
        data.write(segment -> segment.copyFrom(MemorySegment.ofArray(bytes)));
        return data;
    }

    public static Task rotation(Image in, Image out) {
        Texture2D source = Texture2D.of(in, Sampler.linear().withAddress(Address.BORDER));
        float cos = 0.8660254f;
        float sin = 0.5f;
        float cx = in.width() / 2f;
        float cy = in.height() / 2f;
        return Task.fill4(out, (x, y) -> {
                    float dx = x + 0.5f - cx;
                    float dy = y + 0.5f - cy;
                    return source.sample4(cx + cos * dx - sin * dy, cy + sin * dx + cos * dy);
                })
                .named("rotate to " + out.format());
    }

    /** Returns tasks that store elements of every size. */
    public static List<Task> stores() {
        Image in = noise(Image.of(Format.RGBA8, WIDTH, HEIGHT));
        Stream<Task> rotations = Stream.of(
                        Format.GREY8,
                        Format.GREY16,
                        new Format(UINT8, 2),
                        Format.RGBA8,
                        Format.FLOAT,
                        new Format(INT16, 4),
                        new Format(FLOAT16, 2),
                        new Format(FLOAT32, 2),
                        Format.FLOAT4,
                        new Format(FLOAT64, 4))
                .map(format -> rotation(in, Image.of(format, WIDTH, HEIGHT)));
        Image volume = noise(Image.of(Format.GREY16, 19, 7, 5));
        Bytes bytes = noise(Bytes.allocate(1031));
        Task inPlace = Task.fill(volume, (x, y, z) -> 1 - volume.get(x, y, z)).named("volume in place");
        Task wide = Task.forEachLong(bytes.length(), i -> bytes.set(i, (byte) (bytes.get(i) + i)))
                .named("long index");
        return Stream.concat(rotations, Stream.of(inPlace, wide)).toList();
    }

    private static List<Task> fetches() {
        Texture1D row = Texture1D.of(image(Size.of(9)), NORMALIZED);
        Texture1D rows = Texture1D.layered(image(Size.of(9, 3)), NORMALIZED);
        Texture2D plane = Texture2D.of(image(Size.of(9, 7)), Sampler.point());
        Texture2D planes = Texture2D.layered(image(Size.of(9, 7, 3)), NORMALIZED);
        Texture3D volume = Texture3D.of(image(Size.of(9, 7, 5)), NORMALIZED);
        TextureCube cube = TextureCube.of(image(Size.of(4, 4, 6)), Sampler.linear());
        TextureCube cubes = TextureCube.layered(image(Size.of(4, 4, 12)), Sampler.linear());
        BufferTexture buffer = BufferTexture.of(noise(Ints.allocate(50)));
        Task plain = Task.fill(Image.of(Format.FLOAT, WIDTH, HEIGHT), (x, y) -> {
            float u = x / 60f;
            float v = y / 30f;
            return row.sample(u)
                    + rows.layer(y % 3).sample(u)
                    + plane.gather(x / 7f, y / 5f, 2).y()
                    + planes.layer(x % 3).sample(u, v)
                    + volume.sample(u, v, u * v)
                    + cube.sample(u - 0.5f, v - 0.5f, 0.3f)
                    + cubes.layer(y & 1).sample(0.2f, -u, v)
                    + (buffer.fetchInt(x - 3) & 7);
        });
        return List.of(plain.named("every shape"), mipmaps());
    }

    private static Task mipmaps() {
        Texture1D row = Texture1D.of(mipmap(Size.of(9), Size.of(4)), NORMALIZED);
        Texture1D rows = Texture1D.layered(mipmap(Size.of(9, 3), Size.of(4, 3)), NORMALIZED);
        Texture2D plane = Texture2D.of(mipmap(Size.of(9, 7), Size.of(4, 3)), NORMALIZED);
        Texture2D planes = Texture2D.layered(mipmap(Size.of(9, 7, 3), Size.of(4, 3, 3)), NORMALIZED);
        Texture3D volume = Texture3D.of(mipmap(Size.of(9, 7, 5), Size.of(4, 3, 2)), NORMALIZED);
        TextureCube cube = TextureCube.of(mipmap(Size.of(4, 4, 6), Size.of(2, 2, 6)), NORMALIZED);
        TextureCube cubes = TextureCube.layered(mipmap(Size.of(4, 4, 12), Size.of(2, 2, 12)), NORMALIZED);
        return Task.fill(Image.of(Format.FLOAT, WIDTH, HEIGHT), (x, y) -> {
                    float u = x / 60f;
                    float v = y / 30f;
                    return row.lod(v).sample(u)
                            + rows.layer(y % 3).lod(v).sample(u)
                            + plane.lod(u).sample(u, v)
                            + planes.layer(x % 3).lod(v).sample(u, v)
                            + volume.lod(v).sample(u, v, 0.4f)
                            + cube.lod(u).sample(u - 0.5f, v - 0.5f, 0.3f)
                            + cubes.layer(y & 1).lod(v).sample(0.2f, -u, v);
                })
                .named("every shape of mipmap");
    }

    private static Image image(Size size) {
        return noise(Image.of(Format.RGBA8, size));
    }

    private static Mipmap mipmap(Size fine, Size coarse) {
        return Mipmap.of(List.of(image(fine), image(coarse)));
    }

    private static List<Task> choices() {
        return List.of(
                amongData(3).named("few memories and textures"),
                amongData(120).named("an argument block past 4 KB"),
                amongNumbers());
    }

    private static Task amongData(int count) {
        Ints[] buffers = IntStream.range(0, count)
                .mapToObj(i -> noise(Ints.allocate(4 + i)))
                .toArray(Ints[]::new);
        Texture2D[] textures = IntStream.range(0, count)
                .mapToObj(i -> Texture2D.of(image(Size.of(2 + i, 2)), Sampler.point()))
                .toArray(Texture2D[]::new);
        return Task.fill(
                Floats.allocate(1031),
                i -> (buffers[i % count].get(i & 3) & 0xff) + textures[i / 2 % count].sample(1.5f, 0.5f));
    }

    private static Task amongNumbers() {
        float[] captured = {1.5f, -2, 3, 0.25f, 7, 11};
        return Task.fill(Doubles.allocate(1031), i -> {
                    long[] constants = {3, -1, 1L << 40, Long.MIN_VALUE, 5, 9};
                    int[] mixed = {i, 2, i * i};
                    return captured[i % 6] + (double) constants[i / 3 % 6] + mixed[i % 3];
                })
                .named("lookups");
    }

    private static Task arithmetic() {
        Longs in = noise(Longs.allocate(1031));
        Ints counts = Ints.allocate(8);
        Longs total = Longs.allocate(1);
        return Task.forEach(1031, i -> {
                    long bits = in.get(i);
                    float f = Float.intBitsToFloat((int) bits);
                    double d = Double.longBitsToDouble(bits);
                    counts.atomicAdd(
                            i & 7,
                            (int) Math.floor(f) + (int) Math.ceil(d) + (int) bits / (i | 1) + (int) Math.min(f, -f));
                    total.atomicAdd(
                            0,
                            (long) Math.rint(f)
                                    + (long) Math.max(d, 0)
                                    + bits % (i - 2000)
                                    + (long) Math.fma(d, d, Math.sqrt(d)));
                })
                .named("arithmetic");
    }

    private static Task loop() {
        Ints next = Ints.of(IntStream.range(0, 1031).map(i -> i * 2 / 3).toArray());
        return Task.fill(Ints.allocate(1031), i -> {
                    int steps = 0;
                    for (int at = i; at != 0; at = next.get(at)) {
                        if (++steps > 100) {
                            throw new IllegalStateException();
                        }
                    }
                    return steps;
                })
                .named("a loop that can fail");
    }
}
