package dev.texel.device.cpu.code;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A place in every loop of a kernel at which it can be stopped, and that costs nothing until then. The JIT takes a call
 * site's target for a constant, so it compiles {@link #poll} to no code. Arming changes the target, which throws the
 * compiled loops back to the interpreter.
 */
public final class Safepoint {
    private static final List<Runnable> CHECKS = new CopyOnWriteArrayList<>();
    private static final MethodHandle NOTHING = MethodHandles.empty(MethodType.methodType(void.class));
    private static final MutableCallSite SITE = new MutableCallSite(NOTHING);
    private static final MethodHandle POLL = SITE.dynamicInvoker();

    private Safepoint() {}

    /** Makes the checks with which the safepoints are armed, if any. */
    public static void poll() {
        try {
            POLL.invokeExact();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }

    /** Writes a {@link #poll} that is linked to the site itself, and so costs less until the JIT has optimized it. */
    public static void write(CodeBuilder code) {
        code.invokedynamic(DynamicCallSiteDesc.of(
                ConstantDescs.ofCallsiteBootstrap(
                        Bytecode.describe(Safepoint.class), "link", ConstantDescs.CD_CallSite),
                ConstantDescs.MTD_void));
    }

    /** The bootstrap method of what {@link #write} writes. */
    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type) {
        return SITE;
    }

    /** Has all kernels make a check at their safepoints, which throws on the threads that must stop. */
    public static synchronized void arm(Runnable check) {
        CHECKS.add(check);
        if (CHECKS.size() == 1) {
            try {
                retarget(MethodHandles.lookup().findStatic(Safepoint.class, "check", NOTHING.type()));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("the check is missing", e);
            }
        }
    }

    public static synchronized void disarm(Runnable check) {
        if (CHECKS.remove(check) && CHECKS.isEmpty()) {
            retarget(NOTHING);
        }
    }

    private static void retarget(MethodHandle target) {
        SITE.setTarget(target);
        MutableCallSite.syncAll(new MutableCallSite[] {SITE});
    }

    @SuppressWarnings("UnusedMethod") // It is the armed target.
    private static void check() {
        CHECKS.forEach(Runnable::run);
    }
}
