package dev.texel.device.guest;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The proxies of one graph on one device. A kernel names the other runtime's objects, and finds their proxies through
 * {@link #current}, which the host calls before each launch. Each plan has a scope of its own, since each has its own
 * device buffer for an object.
 */
public final class ProxyScope {
    private static final ScopedValue<ProxyScope> CURRENT = ScopedValue.newInstance();

    private final Function<Object, ForeignProxy> maker;
    private final Map<Object, ForeignProxy> made = new LinkedHashMap<>();

    ProxyScope(Function<Object, ForeignProxy> maker) {
        this.maker = maker;
    }

    /** Returns an object's proxy in the scope that this thread is in. With none, it asks {@code outside}. */
    public static ForeignProxy current(Object object, Function<Object, ForeignProxy> outside) {
        return CURRENT.isBound() ? CURRENT.get().of(object) : outside.apply(object);
    }

    ForeignProxy of(Object object) {
        return made.computeIfAbsent(object, maker);
    }

    /** Returns the proxies that have been asked for, in that order. */
    Map<Object, ForeignProxy> made() {
        return made;
    }

    <T> T get(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    void run(Runnable work) {
        ScopedValue.where(CURRENT, this).run(work);
    }
}
