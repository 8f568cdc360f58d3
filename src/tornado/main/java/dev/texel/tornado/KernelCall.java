package dev.texel.tornado;

import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.List;
import uk.ac.manchester.tornado.api.KernelContext;

/** A kernel with all of its arguments bound, except for a {@link KernelContext}, which differs for each index. */
interface KernelCall extends Serializable {
    /** What a kernel that takes no context is run with. */
    KernelContext NO_CONTEXT = new KernelContext();

    void run(KernelContext at);

    /** Binds a method to its arguments. Only the JVM can run the result. */
    static KernelCall of(MethodHandle method, List<Object> arguments) {
        MethodHandle spread = method.asFixedArity().asSpreader(Object[].class, arguments.size());
        return at -> {
            Object[] values = new Object[arguments.size()];
            Arrays.setAll(values, i -> given(arguments.get(i), at));
            try {
                spread.invoke(values);
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw new UndeclaredThrowableException(e);
            }
        };
    }

    /** Returns the argument, unless it is a context: then it returns the one for this index. */
    @SuppressWarnings("unchecked") // The parameter takes a KernelContext, since it was given one.
    static <T> T given(T argument, KernelContext at) {
        return argument instanceof KernelContext ? (T) at : argument;
    }
}
