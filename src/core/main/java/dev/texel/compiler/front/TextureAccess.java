package dev.texel.compiler.front;

import dev.texel.compiler.Target;
import dev.texel.compiler.capture.Captured.Path;
import dev.texel.compiler.front.Symbol.Host;
import dev.texel.compiler.front.Symbol.Scalar;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Expression.Fetch;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Program.TextureSlot;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Int4;
import dev.texel.texture.unit.View;
import java.lang.reflect.Executable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One fetch of a {@link View}: an instruction where the device has the hardware, and else the model's own Java. */
final class TextureAccess {
    private static final Value FLOAT_EXPONENT = Value.of(0x7f800000);

    private final Translation translation;
    private final Fetch.Kind kind;

    TextureAccess(Translation translation, Fetch.Kind kind) {
        this.translation = translation;
        this.kind = kind;
    }

    Symbol fetch(List<Symbol> arguments) {
        Symbol view = arguments.getFirst();
        var slots = view.options().stream()
                .map(option -> slot(((Host) option).path()))
                .distinct()
                .toList();
        List<Boolean> margins = view.options().stream()
                .map(option -> readsPastMargin(((Host) option).path()))
                .distinct()
                .toList();
        if (slots.size() > 1 || margins.size() > 1) {
            return new Choices(translation).split(view, option -> fetch(Calls.with(0, option, arguments)));
        }
        if (slots.getFirst().isEmpty()) {
            return model(arguments);
        }
        if (margins.getFirst()) {
            return inline(methodName(kind) + "PastMargin", arguments);
        }
        Value channel = arguments.getLast().value();
        if (kind == Fetch.Kind.GATHER && !(channel instanceof Value.Constant)) {
            return gatherAny(arguments, channel);
        }
        List<Value> operands = arguments.stream().skip(1).map(Symbol::value).toList();
        Value texel = translation.code.let(new Fetch(kind, translation.resources.pickTexture(view), operands));
        Struct words = new Struct(
                Int4.class,
                IntStream.range(0, 4)
                        .<Symbol>mapToObj(word -> new Scalar(translation.code.let(new Expression.Word(texel, word))))
                        .toList());
        return view.options().stream().anyMatch(this::spreadsNaN) ? modelUnlessFinite(words, arguments) : words;
    }

    /** Returns the name of the method of {@link View} that makes a kind of fetch. */
    static String methodName(Fetch.Kind kind) {
        return switch (kind) {
            case SAMPLE -> "sample";
            case SAMPLE_LOD -> "sampleLod";
            case GATHER -> "gather";
            case FETCH -> "fetch";
        };
    }

    private Symbol model(List<Symbol> arguments) {
        return inline(methodName(kind), arguments);
    }

    private Symbol inline(String name, List<Symbol> arguments) {
        translation.inlinedModel = true;
        Executable model = Stream.of(View.class.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return new Calls(translation).inline(model, arguments);
    }

    private boolean readsPastMargin(Path path) {
        if (kind != Fetch.Kind.SAMPLE && kind != Fetch.Kind.FETCH) {
            return false;
        }
        Target target = translation.target;
        boolean answer = target.readsPastMargin((View) path.sample());
        translation.captures.assume(
                path, target, now -> now instanceof View view && target.readsPastMargin(view) == answer);
        return answer;
    }

    private boolean spreadsNaN(Symbol view) {
        return translation.target.spreadsNaN((View) ((Host) view).path().sample());
    }

    /**
     * Fetches again through the model if the hardware's result is not finite, since some devices' filters let a NaN
     * spread from a texel of no weight.
     */
    private Symbol modelUnlessFinite(Struct words, List<Symbol> arguments) {
        Builder code = translation.code;
        Value largestExponent = words.fields().stream()
                .map(word -> code.apply(Op.AND, word.value(), FLOAT_EXPONENT))
                .reduce((one, other) -> code.apply(Op.MAX, one, other))
                .orElseThrow();
        JoinPoint end = new JoinPoint(translation);
        return end.after(() -> {
                    translation.when(
                            code.apply(Op.EQUAL, largestExponent, FLOAT_EXPONENT),
                            () -> end.arrive(List.of(model(arguments))));
                    end.arrive(List.of(words));
                })
                .orElseThrow()
                .getFirst();
    }

    /** The gather instruction needs a constant channel. For any other, all four are gathered and one is picked. */
    private Symbol gatherAny(List<Symbol> arguments, Value channel) {
        List<Symbol> all = IntStream.range(0, 4)
                .mapToObj(known -> fetch(Calls.with(arguments.size() - 1, new Scalar(Value.of(known)), arguments)))
                .toList();
        return new Choices(translation).choose(translation.checkRange(channel, Value.of(all.size())), all);
    }

    /**
     * Returns the kind of texture to give the hardware, or nothing if the model must serve this fetch. A launch whose
     * view would get another answer needs another compilation.
     */
    private Optional<TextureSlot> slot(Path path) {
        View sample = (View) path.sample();
        Target target = translation.target;
        Fetch.Kind asked = kind;
        boolean hardware = target.hasHardwareFor(sample, asked);
        boolean spreadsNaN = target.spreadsNaN(sample);
        TextureSlot slot = Resources.slotOf(sample);
        translation.captures.assume(
                path,
                List.of(asked, target),
                now -> now instanceof View view
                        && target.hasHardwareFor(view, asked) == hardware
                        && (!hardware || target.spreadsNaN(view) == spreadsNaN)
                        && (!hardware || (view.shape() == slot.shape() && view.returnsFloats() == slot.floats())));
        return hardware ? Optional.of(slot) : Optional.empty();
    }
}
