package dev.texel.device.cpu.code;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/**
 * A place in every loop of a kernel at which it can be stopped, and that costs nothing until then. The JIT takes a call
 * site's target for a constant, so it compiles {@link #poll} to no code. Arming changes the target, which throws the
 * compiled loops back to the interpreter.
 */
public final class Safepoint {
    private static final ScopedValue<Runnable> CHECK = ScopedValue.newInstance();
    private static final MethodHandle NOTHING = MethodHandles.empty(MethodType.methodType(void.class));
    private static final MutableCallSite SITE = new MutableCallSite(NOTHING);
    private static final MethodHandle POLL = SITE.dynamicInvoker();
    private static int armed;

    private Safepoint() {}

    /** Runs kernels on this thread, with a check that throws if they must end. */
    public static void withCheck(Runnable check, Runnable kernels) {
        ScopedValue.where(CHECK, check).run(kernels);
    }

    /** Makes this thread's check, if the safepoints are armed. */
    public static void poll() {
        try {
            POLL.invokeExact();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    /** Arms the safepoints of all kernels, until each call has been matched by one to {@link #disarm}. */
    public static synchronized void arm() {
        if (armed++ == 0) {
            try {
                retarget(MethodHandles.lookup().findStatic(Safepoint.class, "check", NOTHING.type()));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("the check is missing", e);
            }
        }
    }

    public static synchronized void disarm() {
        if (--armed == 0) {
            retarget(NOTHING);
        }
    }

    private static void retarget(MethodHandle target) {
        SITE.setTarget(target);
        MutableCallSite.syncAll(new MutableCallSite[] {SITE});
    }

    @SuppressWarnings("UnusedMethod") // It is the armed target.
    private static void check() {
        if (CHECK.isBound()) {
            CHECK.get().run();
        }
    }
}
