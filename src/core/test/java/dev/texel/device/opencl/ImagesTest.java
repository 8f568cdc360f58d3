package dev.texel.device.opencl;

import static dev.texel.device.opencl.Rig.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Component;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Int4;
import dev.texel.data.memory.Memory;
import dev.texel.texture.Address;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.UnitState;
import dev.texel.texture.unit.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every state that the device sends through an image, against the model. */
class ImagesTest {
    private static final int PROBES = Integer.getInteger("texel.probes", 300);
    private static final float[] WILD = {
        Float.NaN, Float.POSITIVE_INFINITY, Float.MAX_VALUE, Float.MIN_VALUE, Float.MIN_NORMAL, 0, 1, 3e9f, 1e6f, 1e-9f
    };

    private final SplittableRandom random = new SplittableRandom(4);

    @AutoClose
    private final OpenClBackend device = Rig.open();

    /** Reads x, y, z and the layer from slot 1, and writes the four words to slot 0. */
    private static Program sampling(Shape shape, boolean floats) {
        List<Statement> body = Rig.body(code -> {
            List<Value> places = IntStream.range(0, 4)
                    .mapToObj(i -> code.apply(Op.ADD, code.apply(Op.MULTIPLY, X, Value.of(4)), Value.of(i)))
                    .toList();
            List<Value> operands = new ArrayList<>();
            for (Value place : places) {
                Value bits = code.convert(Rig.load(code, 1, place), Type.INT);
                operands.add(operands.size() < 3 ? code.apply(Op.REINTERPRET, bits) : bits);
            }
            Value texel = code.let(new Fetch(Fetch.Kind.SAMPLE, Pick.of(0), operands));
            for (int i = 0; i < 4; i++) {
                Rig.store(code, 0, places.get(i), code.let(new Expression.Word(texel, i)));
            }
        });
        var textures = List.of(new Program.TextureSlot(shape, floats, false));
        return new Program(1, Type.INT, List.of(), List.of(Rig.LONGS_OUT, Rig.LONGS_IN), textures, List.of(), body);
    }

    private static UnitState state(
            boolean scaled, boolean normalized, boolean linear, Address x, Address y, Float4 border) {
        return new UnitState(scaled, false, normalized, linear, x, y, y, border, false, false, false, 0, 0, 0);
    }

    private static View view(Shape shape, Memory memory, UnitState state) {
        Format format = memory.format();
        return new View(shape, Backing.ARRAY, format.component(), format.channels(), List.of(memory), state, false);
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN_1D", "PLAIN_2D", "PLAIN_3D", "LAYERED_1D", "LAYERED_2D"})
    void imagesGiveTheModelsBitsOrStayWithinTheBound(Shape shape) {
        List<View> views = Stream.of(Component.values())
                .filter(component -> component.bytes() <= Integer.BYTES)
                .flatMap(component -> Stream.of(1, 2, 4).map(channels -> new Format(component, channels)))
                .flatMap(format -> views(shape, format).stream())
                .filter(view -> device.target().hasHardwareFor(view, Fetch.Kind.SAMPLE))
                .toList();
        assertThat(views).anyMatch(view -> view.state().linear()).anyMatch(view -> !view.returnsFloats());
        List<String> wrong = new ArrayList<>();
        for (boolean floats : new boolean[] {true, false}) {
            Program program = sampling(shape, floats);
            Arguments arguments = Rig.arguments(program, PROBES, Rig.blank(4L * PROBES));
            Runnable launch = Rig.launcher(device, program, arguments);
            views.stream().filter(view -> view.returnsFloats() == floats).forEach(view -> {
                long[] probes = probes(view);
                arguments.memories()[1] = Rig.longs(probes);
                arguments.textures()[0] = view;
                launch.run();
                firstMismatch(view, probes, Rig.read(arguments.memories()[0])).ifPresent(wrong::add);
            });
        }
        assertThat(String.join("\n", wrong))
                .as("%d of %d states", wrong.size(), views.size())
                .isEmpty();
    }

    private List<View> views(Shape shape, Format format) {
        List<View> views = new ArrayList<>();
        for (Address mode : Address.values()) {
            for (int flags = 0; flags < (format.component().isScaled() ? 8 : 4); flags++) {
                boolean linear = (flags & 1) != 0;
                Address y = shape.coordinates() > 1 ? mode : Address.CLAMP;
                UnitState state = state((flags & 4) != 0, (flags & 2) != 0, linear, mode, y, Float4.ZERO);
                if (!linear || state.readNormalized() || format.component().isFloat()) {
                    views.add(view(shape, texels(shape, format, linear), state));
                }
            }
        }
        return views;
    }

    /** Returns any bits at all, or numbers from -1 to 1 for a filter that is held only to a bound. */
    private Memory texels(Shape shape, Format format, boolean linear) {
        int axes = shape.coordinates() + (shape.isLayered() ? 1 : 0);
        Memory memory = new Memory(
                format,
                random.nextInt(1, 40),
                axes > 1 ? random.nextInt(1, 9) : 1,
                axes > 2 ? random.nextInt(1, 6) : 1,
                null);
        boolean bounded = linear
                && format.component().isFloat()
                && !device.context.hardware().isModelled();
        for (int element = 0; element < memory.whole().elements(); element++) {
            for (int channel = 0; channel < format.channels(); channel++) {
                float number = random.nextFloat(-1, 1);
                boolean any = !bounded && (!format.component().isFloat() || random.nextInt(4) == 0);
                switch (format.component().bytes()) {
                    case 1 -> memory.putByte(element, 0, 0, channel, random.nextInt());
                    case 2 ->
                        memory.putShort(element, 0, 0, channel, any ? random.nextInt() : Float.floatToFloat16(number));
                    default ->
                        memory.putInt(element, 0, 0, channel, any ? random.nextInt() : Float.floatToRawIntBits(number));
                }
            }
        }
        return memory;
    }

    private long[] probes(View view) {
        long[] sizes = {
            view.level(0).width(), view.level(0).height(), view.level(0).depth()
        };
        long[] probes = new long[4 * PROBES];
        for (int i = 0; i < probes.length; i++) {
            if (i % 4 < view.shape().coordinates()) {
                float coordinate = view.state().normalizedCoordinates()
                        ? random.nextFloat(-2, 3)
                        : random.nextFloat(-2, sizes[i % 4] + 2f);
                probes[i] = Float.floatToRawIntBits(
                        switch (random.nextInt(8)) {
                            case 0 -> WILD[random.nextInt(WILD.length)] * (random.nextBoolean() ? 1 : -1);
                            case 1 -> Math.round(coordinate * 2) / 2f;
                            default -> coordinate;
                        });
            } else if (i % 4 == 3 && view.shape().isLayered()) {
                probes[i] = random.nextInt(-2, 10);
            }
        }
        return probes;
    }

    private Optional<String> firstMismatch(View view, long[] probes, long[] words) {
        // Texels span at most 2, the weights of an axis differ by at most 1/256, and a half rounds to 1/2048.
        double bound = view.shape().coordinates() * 2.0 / 256 + 0x1p-10;
        for (int i = 0; i < probes.length; i += 4) {
            Int4 model =
                    view.sample(number(probes[i]), number(probes[i + 1]), number(probes[i + 2]), (int) probes[i + 3]);
            for (int channel = 0; channel < 4; channel++) {
                int expected = model.get(channel);
                long actual = words[i + channel];
                boolean same = actual == expected
                        || (view.returnsFloats() && Float.isNaN(number(actual)) && Float.isNaN(number(expected)));
                if (!same && (device.isExact(view) || !(Math.abs(number(actual) - number(expected)) <= bound))) {
                    UnitState state = view.state();
                    return Optional.of("%s %s%s%s %s %s at %s, %s, %s, layer %d: word %d is %x, not %x"
                            .formatted(
                                    view.level(0).format(),
                                    state.linear() ? "linear" : "point",
                                    state.readNormalized() ? " scaled" : "",
                                    state.normalizedCoordinates() ? " normalized" : "",
                                    state.addressX(),
                                    view.level(0).whole(),
                                    number(probes[i]),
                                    number(probes[i + 1]),
                                    number(probes[i + 2]),
                                    probes[i + 3],
                                    channel,
                                    (int) actual,
                                    expected));
                }
            }
        }
        return Optional.empty();
    }

    private static float number(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    @Test
    void whatOpenClLacksIsLeftToTheModel() {
        Memory floats = new Memory(Format.FLOAT4, 4, 4, 1, null);
        UnitState plain = state(false, false, true, Address.BORDER, Address.BORDER, Float4.ZERO);
        View served = view(Shape.PLAIN_2D, floats, plain);
        assertThat(Fetch.Kind.values())
                .filteredOn(kind -> device.target().hasHardwareFor(served, kind))
                .containsExactly(Fetch.Kind.SAMPLE);
        assertThat(List.of(
                        view(
                                Shape.PLAIN_2D,
                                floats,
                                state(false, false, true, Address.BORDER, Address.CLAMP, Float4.ZERO)),
                        view(
                                Shape.PLAIN_2D,
                                floats,
                                state(false, false, true, Address.BORDER, Address.BORDER, new Float4(0, 0, 0, 1))),
                        view(Shape.PLAIN_2D, new Memory(Format.RGBA8, 4, 4, 1, null), plain),
                        view(
                                Shape.PLAIN_2D,
                                new Memory(Format.FLOAT4, 131_072, 1, 1, null),
                                state(false, true, true, Address.WRAP, Address.WRAP, Float4.ZERO)),
                        view(Shape.PLAIN_1D, new Memory(Format.FLOAT4, 4, 1, 1, null), plain),
                        view(Shape.CUBE, new Memory(Format.FLOAT4, 4, 4, 6, null), plain),
                        new View(Shape.PLAIN_2D, Backing.ANY, Component.FLOAT32, 4, List.of(floats), plain, true),
                        new View(
                                Shape.PLAIN_2D,
                                Backing.MIPMAPPED_ARRAY,
                                Component.FLOAT32,
                                4,
                                List.of(floats),
                                plain,
                                false)))
                .noneMatch(view -> device.target().hasHardwareFor(view, Fetch.Kind.SAMPLE));
    }

    @Test
    void anImageIsRefreshedOnlyAfterAChangeAndFreedWithItsMemory() {
        Memory memory = new Memory(new Format(Component.INT32, 4), 2, 2, 1, null);
        Program program = sampling(Shape.PLAIN_2D, false);
        Arguments arguments = Rig.arguments(program, 1, Rig.blank(4), Rig.blank(4));
        arguments.textures()[0] =
                view(Shape.PLAIN_2D, memory, state(false, false, false, Address.CLAMP, Address.CLAMP, Float4.ZERO));
        Runnable launch = Rig.launcher(device, program, arguments);
        for (int value = 1; value <= 2; value++) {
            memory.putInt(0, 0, 0, 0, value);
            launch.run();
            launch.run();
            assertThat(Rig.read(arguments.memories()[0])).containsExactly(value, 0, 0, 0);
            assertThat(device.counters().copiedBytes).hasValue(value * memory.bytes());
        }
        assertThat(device.counters().textures).hasValue(1);
        memory.residency().close();
        assertThat(device.counters().textures).hasValue(0);
        assertThat(device.counters().residentBytes).hasValue(2 * 4 * Long.BYTES);
    }
}
