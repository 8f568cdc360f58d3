package dev.texel.device.cuda;

import static dev.texel.compiler.ptx.SampleKernels.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Component;
import dev.texel.data.Data;
import dev.texel.data.Float4;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.memory.Memory;
import dev.texel.device.cuda.texture.TextureResource;
import dev.texel.device.spi.Accelerator;
import dev.texel.device.spi.Step;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import dev.texel.testing.TestDevices;
import dev.texel.texture.Address;
import dev.texel.texture.BufferTexture;
import dev.texel.texture.Coordinates;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Textures that are laid over another runtime's buffers, which start with a header. */
@ParameterizedClass
@EnumSource(TestDriver.class)
@ExtendWith(FakeDriver.class)
class CudaMarginTest {
    private static final int SIDE = 256;

    private final TestDriver driver;
    private final ForeignRuntime runtime;
    private final CudaGuest guest;
    private final Image out = Image.of(Format.FLOAT4, SIDE, SIDE);
    private final long outAddress;
    private final Map<Memory, Memory> proxies = new HashMap<>();

    CudaMarginTest(TestDriver driver) {
        this.driver = driver;
        this.runtime = new ForeignRuntime(driver.settings());
        this.guest = CudaGuest.inStream(runtime.context, driver.settings(), () -> runtime.stream);
        this.outAddress = runtime.allocate(out);
        guest.adopt(Memory.of(out), outAddress, 0);
        ((Accelerator<?>) guest.backend()).redirect(memory -> proxies.getOrDefault(memory, memory));
    }

    @AfterEach
    void close() {
        try (runtime) {
            guest.close();
        }
    }

    private static Image wrapped(Format format, int width, int height) {
        long bytes =
                (long) width * height * format.channels() * format.component().bytes();
        return Image.wrap(format, Size.of(width, height), Arena.ofAuto().allocate(bytes, Long.BYTES));
    }

    /** Returns a twin of some data, which the guest finds in a buffer of the runtime's. */
    private <D extends Data> D adopted(D twin, D contents) {
        long address = runtime.allocate(twin);
        runtime.upload(contents, address);
        Memory view = Memory.of(twin);
        Memory proxy = new Memory(view.format(), view.width(), view.height(), 1, null);
        guest.adopt(proxy, address, 0);
        proxies.put(view, proxy);
        return twin;
    }

    /** Samples a picture and half of its size all round it, in steps that reach most fractions of a texel. */
    private static Task sweep(Image image, Sampler sampler, Image out) {
        Texture2D texture = Texture2D.of(image, sampler);
        boolean normalized = sampler.coordinates() == Coordinates.NORMALIZED;
        float width = normalized ? 1 : image.width();
        float height = normalized ? 1 : image.height();
        return Task.forEach(SIDE, SIDE, (x, y) -> {
            float u = (x + y / 251f) * (2f / SIDE) - 0.5f;
            float v = (y + x / 241f) * (2f / SIDE) - 0.5f;
            out.set(x, y, texture.sample4(u * width, v * height));
        });
    }

    private void assertSame(Task onGuest, Function<Image, Task> onHost, int runs) {
        Step step = guest.backend().prepare(onGuest.name(), Launch.of(onGuest).getFirst());
        for (int run = 0; run < runs; run++) {
            step.run();
        }
        if (driver == TestDriver.GPU) {
            Image expected = Image.like(out);
            TestDevices.shared("reference").run(onHost.apply(expected));
            expected.read(bytes -> assertThat(MemorySegment.ofArray(runtime.download(outAddress, bytes.byteSize()))
                            .mismatch(bytes))
                    .as("the first byte that differs in %s", onGuest.name())
                    .isEqualTo(-1));
        }
    }

    private void assertSameSweep(Format format, int width, int height, Sampler sampler, int runs) {
        Image source = noise(Image.of(format, width, height));
        Image twin = adopted(wrapped(format, width, height), source);
        assertSame(sweep(twin, sampler, out).named(format + " " + sampler), to -> sweep(source, sampler, to), runs);
    }

    private long copiedBytes() {
        return guest.backend().counters().snapshot().copiedBytes();
    }

    @ParameterizedTest
    @EnumSource(Address.class)
    void everyAddressModeNeedsNoCopy(Address address) {
        List<Format> formats = driver == TestDriver.FAKE
                ? List.of(Format.GREY8)
                : List.of(Format.GREY8, Format.RGBA8, Format.GREY16, Format.FLOAT, new Format(Component.FLOAT16, 4));
        for (Format format : formats) {
            for (Sampler filter : List.of(Sampler.point(), Sampler.linear())) {
                Sampler sampler = filter.withAddress(address).withBorder(new Float4(0.25f, 0.5f, 0.75f, 1));
                assertSameSweep(format, 96, 21, sampler.withCoordinates(Coordinates.NORMALIZED), 1);
                if (address == Address.CLAMP || address == Address.BORDER) {
                    assertSameSweep(format, 96, 21, sampler, 1);
                }
            }
        }
        assertThat(copiedBytes()).isZero();
    }

    @Test
    void aBufferNeedsNoCopy() {
        Floats source = noise(Floats.allocate(1000));
        Floats twin = adopted(Floats.wrap(Arena.ofAuto().allocate(source.byteSize(), Long.BYTES)), source);
        assertSame(fetches(twin, out), to -> fetches(source, to), 1);
        assertThat(copiedBytes()).isZero();
    }

    private static Task fetches(Floats from, Image out) {
        BufferTexture texture = BufferTexture.of(from);
        return Task.forEach(SIDE, SIDE, (x, y) -> out.set(x, y, texture.fetch4(y * SIDE + x - 200)));
    }

    @Test
    void rowsThatAreNotAlignedAreCopied() {
        assertSameSweep(Format.FLOAT, 97, 21, Sampler.linear(), 1);
        assertThat(copiedBytes()).isEqualTo(97 * 21 * Float.BYTES);
    }

    @Test
    void anImageThatStaysUnchangedMovesToAnArrayThatHasNoMargin() {
        assertSameSweep(Format.FLOAT, 320, 300, Sampler.linear(), TextureResource.USES_BEFORE_PROMOTION + 2);
        assertThat(copiedBytes()).isEqualTo(320 * 300 * Float.BYTES);
    }

    @Test
    void aDriverThatRefusesAMarginGetsACopy() {
        assumeTrue(driver == TestDriver.FAKE, "only the fake driver can be made to refuse");
        FakeDriver.set("takesMargins", 0);
        assertSameSweep(Format.FLOAT, 96, 21, Sampler.linear(), 1);
        assertThat(copiedBytes()).isEqualTo(96 * 21 * Float.BYTES);
    }
}
