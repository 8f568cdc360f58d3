package dev.texel.data.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Lets the module's inner packages reach the state of an exported class, which then needs no public getter. */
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
}
