package dev.texel.compiler.front;

import dev.texel.compiler.bytecode.Members;
import dev.texel.compiler.capture.Captured;
import dev.texel.compiler.ir.Value;
import dev.texel.data.Pixel;
import dev.texel.texture.Sampler;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Makes during compilation the samplers that a kernel makes from constants, since only the host can set up a texture
 * with one. A sampler is an immutable value, so nobody can tell.
 */
final class ConstantSamplers {
    private final Translation translation;

    ConstantSamplers(Translation translation) {
        this.translation = translation;
    }

    /** Tells whether this call makes a sampler from nothing but constants, or from a choice among them. */
    static boolean canFold(Executable method, List<Symbol> arguments) {
        return method.getDeclaringClass() == Sampler.class
                && Members.result(method) == Sampler.class
                && Modifier.isPublic(method.getModifiers())
                && arguments.stream()
                        .flatMap(argument -> argument.options().stream())
                        .allMatch(option -> constant(option, Object.class).isPresent());
    }

    Symbol fold(Method method, List<Symbol> arguments) {
        List<Object> values = new ArrayList<>();
        for (Symbol argument : arguments) {
            int place = values.size();
            if (argument instanceof Symbol.Choice) {
                return new Choices(translation)
                        .split(argument, option -> fold(method, Calls.with(place, option, arguments)));
            }
            values.add(constant(argument, Members.arguments(method).get(place)).orElseThrow());
        }
        try {
            Object receiver = Members.isStatic(method) ? null : values.removeFirst();
            return Symbol.of(translation.captures.value(method.invoke(receiver, values.toArray())));
        } catch (InvocationTargetException _) {
            // The method's own code fails the run, at the right line and only if it is reached.
            return new Calls(translation).inline(method, arguments);
        } catch (IllegalAccessException e) {
            throw new LinkageError(method + " is not accessible", e);
        }
    }

    private static Optional<Object> constant(Symbol symbol, Class<?> type) {
        return switch (symbol) {
            case Symbol.Scalar(Value.Constant known) ->
                Optional.of(type.isPrimitive() ? Types.box(known, type) : known);
            case Symbol.Host(var path) when path.lifetime() == Captured.Lifetime.CONSTANT -> Optional.of(path.sample());
            case Symbol.Struct colour when Pixel.class.isAssignableFrom(colour.type()) -> pixel(colour);
            default -> Optional.empty();
        };
    }

    /** Each kind of pixel is a record of four numbers of one type. */
    private static Optional<Object> pixel(Symbol.Struct colour) {
        Class<?> type = colour.type().getRecordComponents()[0].getType();
        Object[] channels = colour.fields().stream()
                .flatMap(channel -> constant(channel, type).stream())
                .toArray();
        try {
            return channels.length < colour.fields().size()
                    ? Optional.empty()
                    : Optional.of(
                            colour.type().getConstructor(type, type, type, type).newInstance(channels));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(colour.type() + " cannot be made", e);
        }
    }
}
