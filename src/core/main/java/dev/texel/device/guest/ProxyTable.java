package dev.texel.device.guest;

import dev.texel.data.memory.Memory;
import dev.texel.device.spi.Accelerator;
import dev.texel.device.spi.GuestDevice;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The proxies of one graph on one device, to which that device's launches are sent in the place of views. Each plan has
 * its own, since each has its own device buffer for an object.
 */
final class ProxyTable {
    private final GuestDevice guest;
    private final Function<Object, GuestSession.BufferOffset> locator;
    private final Map<Object, Map<ViewLayout, ForeignProxy>> byObject = new HashMap<>();
    private final Map<ViewUses, Map<Memory, Optional<ViewLayout>>> layouts = new WeakHashMap<>();
    private @Nullable ViewUses current;

    ProxyTable(GuestDevice guest, Function<Object, GuestSession.BufferOffset> locator) {
        this.guest = guest;
        this.locator = locator;
        ((Accelerator<?>) guest.backend()).redirect(this::redirect);
    }

    /** Gets ready for a task's launches, given those of its objects that have changed since a task last used them. */
    void refresh(ViewUses task, Set<Object> changed) {
        current = task;
        for (Object object : task.objects) {
            GuestSession.BufferOffset location = locator.apply(object);
            for (ForeignProxy proxy : proxiesOf(object).values()) {
                proxy.follow(location, changed.contains(object));
            }
        }
        for (ViewLayout layout : task.used) {
            proxy(layout).refreshPadding(task.task);
        }
    }

    /** Gives the owner what the task has written to padded copies. */
    void writeBack() {
        ViewUses task = Objects.requireNonNull(current);
        for (ViewLayout layout : task.written) {
            proxy(layout).unpad(task.task);
        }
    }

    private Memory redirect(Memory memory) {
        ViewUses task = current;
        if (task == null || memory.borrowed() == null) {
            return memory;
        }
        return layouts.computeIfAbsent(task, _ -> new WeakHashMap<>())
                .computeIfAbsent(memory, task::layoutOf)
                .map(layout -> task.used.contains(layout) ? proxy(layout) : unforeseen(task, layout))
                .map(ForeignProxy::memory)
                .orElse(memory);
    }

    /** Serves a view that the task did not use when it was analysed, such as one that a reference is now bound to. */
    private ForeignProxy unforeseen(ViewUses task, ViewLayout layout) {
        if (!task.objects.contains(layout.object())) {
            throw new IllegalStateException(("task \"%s\" now uses a %s that it did not use when the graph's snapshot "
                            + "was taken: name that in a transfer, and take a new snapshot")
                    .formatted(task.task, layout.object().getClass().getSimpleName()));
        }
        ForeignProxy proxy = proxy(layout);
        // This may be a rehearsal, which launches nothing, so the padded copy never counts as up to date.
        proxy.pad(task.task);
        return proxy;
    }

    private ForeignProxy proxy(ViewLayout layout) {
        return proxiesOf(layout.object()).computeIfAbsent(layout, _ -> {
            ForeignProxy proxy = new ForeignProxy(guest, layout);
            proxy.follow(locator.apply(layout.object()), true);
            return proxy;
        });
    }

    private Map<ViewLayout, ForeignProxy> proxiesOf(Object object) {
        return byObject.computeIfAbsent(object, _ -> new HashMap<>());
    }
}
