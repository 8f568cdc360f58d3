package dev.texel.data.memory;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.List;

/** Lets the module's inner packages reach the private members of an exported class, which keeps them out of the API. */
public final class InternalAccess {
    private InternalAccess() {}

    /** Returns a handle on a field of one of this module's classes. */
    public static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner.getName() + " has no field " + name, e);
        }
    }

    /** Returns a handle on a constructor of one of this module's classes. */
    public static MethodHandle constructor(Class<?> owner, Class<?>... parameters) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .findConstructor(owner, MethodType.methodType(void.class, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner.getName() + " has no constructor for " + List.of(parameters), e);
        }
    }
}
