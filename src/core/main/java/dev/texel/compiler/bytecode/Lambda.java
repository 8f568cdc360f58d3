package dev.texel.compiler.bytecode;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The method behind a lambda or method reference. It takes the captured values, and then the arguments of the call.
 *
 * @param virtual whether its receiver's class may override it
 * @param markers the interfaces that the lambda has besides its functional one; known only if a kernel made it
 */
public record Lambda(Executable method, boolean virtual, List<Class<?>> markers) {
    /** Returns the method behind the lambdas that an instruction in the code of {@code referrer} makes. */
    public static Lambda madeBy(InvokeDynamicInstruction instruction, Class<?> referrer) {
        var handle = (DirectMethodHandleDesc) instruction.bootstrapArgs().get(1);
        return of(
                Members.type(handle.owner(), referrer),
                handle.methodName() + handle.lookupDescriptor(),
                handle.refKind(),
                markers(instruction.bootstrapArgs(), referrer));
    }

    /** The fourth argument of {@code altMetafactory} is flags, and the only classes after it are the markers. */
    private static List<Class<?>> markers(List<ConstantDesc> arguments, Class<?> referrer) {
        List<Class<?>> markers = new ArrayList<>();
        for (ConstantDesc argument : arguments) {
            if (argument instanceof ClassDesc marker) {
                markers.add(Members.type(marker, referrer));
            }
        }
        if (arguments.size() > 3 && ((int) arguments.get(3) & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
            markers.add(Serializable.class);
        }
        return markers;
    }

    /** Returns the method behind a serializable lambda. */
    public static Lambda behind(Object lambda) {
        SerializedLambda form = serialize(lambda);
        Class<?> owner = Members.type(form.getImplClass(), lambda.getClass());
        return of(owner, form.getImplMethodName() + form.getImplMethodSignature(), form.getImplMethodKind(), List.of());
    }

    private static Lambda of(Class<?> owner, String signature, int kind, List<Class<?>> markers) {
        boolean virtual = kind == MethodHandleInfo.REF_invokeVirtual || kind == MethodHandleInfo.REF_invokeInterface;
        return new Lambda(Members.method(owner, signature), virtual, markers);
    }

    /** Returns a lambda's serialized form, which names its method. Unlike reflection, this works in any module. */
    public static SerializedLambda serialize(Object lambda) {
        try (Interceptor stream = new Interceptor()) {
            stream.writeObject(lambda);
            return Objects.requireNonNull(stream.form);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Keeps the serialized form, and writes null in its place, so that nothing captured is ever visited. */
    private static final class Interceptor extends ObjectOutputStream {
        private @Nullable SerializedLambda form;

        Interceptor() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            form = (SerializedLambda) object;
            return null;
        }
    }
}
