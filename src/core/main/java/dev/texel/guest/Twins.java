package dev.texel.guest;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The twins of one graph on one device. A kernel names the other runtime's objects, and finds their twins through
 * {@link #current}, which the host calls before each launch. Two plans thus never share the state of a buffer.
 */
public final class Twins {
    private static final ScopedValue<Twins> CURRENT = ScopedValue.newInstance();

    private final Function<Object, Twin> maker;
    private final Map<Object, Twin> made = new LinkedHashMap<>();

    Twins(Function<Object, Twin> maker) {
        this.maker = maker;
    }

    /** Returns an object's twin for the task that this thread is making or launching, and else asks {@code outside}. */
    public static Twin current(Object object, Function<Object, Twin> outside) {
        return CURRENT.isBound() ? CURRENT.get().of(object) : outside.apply(object);
    }

    Twin of(Object object) {
        return made.computeIfAbsent(object, maker);
    }

    /** Returns the twins that have been asked for, in that order. */
    Map<Object, Twin> made() {
        return made;
    }

    <T> T get(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    void run(Runnable work) {
        ScopedValue.where(CURRENT, this).run(work);
    }
}
