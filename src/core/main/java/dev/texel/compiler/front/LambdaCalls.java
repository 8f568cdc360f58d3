package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Lambda;
import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.capture.Accessor;
import dev.texel.compiler.capture.Captured.Path;
import dev.texel.compiler.front.Symbol.Struct;
import dev.texel.compiler.ir.Type;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Calls lambdas and method references, with the conversions that the JVM's own lambda classes would make. */
final class LambdaCalls {
    private final Translation translation;
    private final Calls calls;

    LambdaCalls(Translation translation) {
        this.translation = translation;
        this.calls = new Calls(translation);
    }

    /** Calls the method of a functional interface on the lambda that is the first argument. */
    Symbol call(Executable functional, List<Symbol> arguments) {
        Struct closure =
                arguments.getFirst() instanceof Symbol.Host(var path) ? open(path) : (Struct) arguments.getFirst();
        Lambda lambda = Objects.requireNonNull(closure.lambda());
        Executable method = lambda.method();
        List<Symbol> all = new ArrayList<>();
        if (method instanceof Constructor) {
            all.add(new FieldAccess(translation).allocate(method.getDeclaringClass()));
        }
        all.addAll(closure.fields());
        for (int i = 1; i < arguments.size(); i++) {
            all.add(adapt(
                    arguments.get(i),
                    Members.arguments(functional).get(i),
                    Members.arguments(method).get(all.size())));
        }
        Symbol result = lambda.virtual() ? calls.dispatch(method, all) : calls.call(method, all);
        if (Members.result(functional) == void.class) {
            return Symbol.Empty.UNUSED;
        }
        return method instanceof Constructor
                ? adapt(calls.finished((Symbol.Ref) all.getFirst()), Object.class, Members.result(functional))
                : adapt(result, Members.result(method), Members.result(functional));
    }

    private Struct open(Path captured) {
        Class<?> type = captured.sample().getClass();
        if (!(captured.sample() instanceof Serializable)) {
            Class<?> named = type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type;
            throw translation.refuse(Refusal.OPAQUE_LAMBDA, named.getSimpleName());
        }
        Lambda lambda = Lambda.behind(captured.sample());
        Path form = (Path) translation.captures.read(captured, new Accessor.SerializedForm());
        List<Class<?>> types = Members.arguments(lambda.method());
        int first = lambda.method() instanceof Constructor ? 1 : 0;
        List<Symbol> fields = IntStream.range(0, ((SerializedLambda) form.sample()).getCapturedArgCount())
                .mapToObj(i -> Symbol.of(
                        translation.captures.read(form, new Accessor.CapturedArgument(types.get(first + i), i))))
                .toList();
        return new Struct(type, lambda, fields);
    }

    private Symbol adapt(Symbol symbol, Class<?> from, Class<?> to) {
        if (!to.isPrimitive()) {
            return from.isPrimitive()
                    ? new Struct(Types.boxOf(from), List.of(symbol))
                    : new Choices(translation).cast(symbol, to, "ClassCastException");
        }
        Symbol number = from.isPrimitive() ? symbol : unbox(symbol);
        return new Symbol.Scalar(translation.widened.convert(number.value(), Type.of(to)));
    }

    Symbol unbox(Symbol reference) {
        Choices choices = new Choices(translation);
        return choices.map(
                choices.nonNull(reference),
                box -> new FieldAccess(translation).get(box, Members.field(Types.of(box, translation.heap), "value")));
    }
}
