package dev.texel.device.guest;

import dev.texel.data.memory.Memory;
import dev.texel.device.spi.Step;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.texture.unit.View;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What one task does to another runtime's objects. A kernel reaches them through views, which are memories over their
 * bytes on the host, so the address of a view tells whose it is.
 */
final class ViewUses {
    final String task;
    final Set<ViewLayout> used = new LinkedHashSet<>();
    final Set<ViewLayout> written = new LinkedHashSet<>();
    final Set<Object> objects = new LinkedHashSet<>();
    final Set<Object> writtenObjects = new LinkedHashSet<>();

    private final Function<Object, ForeignData> describer;
    private final List<Object> named;
    private final Set<Memory> sampledMemories = new HashSet<>();
    private final Set<Memory> writtenMemories = new HashSet<>();

    ViewUses(String task, Function<Object, ForeignData> describer, List<Object> named) {
        this.task = task;
        this.describer = describer;
        this.named = named;
    }

    /** Returns where a memory lies in the other runtime's objects, or nothing if it is Texel's own. */
    Optional<ViewLayout> layoutOf(Memory memory) {
        Memory.Origin origin = memory.origin();
        Optional<ViewLayout> layout = Stream.concat(
                        named.stream(), Stream.ofNullable(origin == null ? null : origin.owner()))
                .flatMap(object ->
                        ViewLayout.of(memory, object, describer.apply(object).bytes()).stream())
                .findFirst();
        if (origin != null && layout.isEmpty()) {
            throw new KernelRefusedException(("task \"%s\" uses an array of %s in a field of another object, "
                            + "which the graph does not name: pass it as an argument, or name it in a transfer")
                    .formatted(task, memory.format().component().name().toLowerCase(Locale.ROOT)));
        }
        if (layout.isEmpty()) {
            named.forEach(object -> requireApart(memory, object));
        }
        return layout;
    }

    private void requireApart(Memory own, Object object) {
        MemorySegment wrapped = own.borrowed();
        if (wrapped != null
                && wrapped.asOverlappingSlice(describer.apply(object).bytes()).isPresent()) {
            throw new KernelRefusedException(
                    ("task \"%s\" uses wrapped memory of which only a part is the numbers of a "
                                    + "%s, so it cannot share that one's buffer: wrap no more than its getSegment()")
                            .formatted(task, object.getClass().getSimpleName()));
        }
    }

    void add(Memory memory, boolean writes) {
        layoutOf(memory).ifPresent(layout -> {
            used.add(layout);
            objects.add(layout.object());
            if (writes) {
                written.add(layout);
                writtenObjects.add(layout.object());
                writtenMemories.add(memory);
            }
        });
    }

    void addTexture(View texture) {
        for (int level = 0; level < texture.levelCount(); level++) {
            add(texture.level(level), false);
            sampledMemories.add(texture.level(level));
        }
        // A reference may be bound to any of them later, and the other runtime must have it on the device by then.
        if (texture.isRebindable()) {
            objects.addAll(named);
        }
    }

    /** Refuses a task in which a write through one view would not reach the copy that serves another. */
    void requireCoherent() {
        for (Memory target : writtenMemories) {
            if (sampledMemories.stream().anyMatch(source -> !source.equals(target) && source.overlaps(target))) {
                throw Step.writesWhatItSamples(task);
            }
        }
        for (ViewLayout target : written) {
            for (ViewLayout other : used) {
                if (!other.equals(target)
                        && other.object().equals(target.object())
                        && (other.unpadded() || target.unpadded())) {
                    throw new KernelRefusedException(("task \"%s\" writes a %s that it uses both as an image of three "
                                    + "channels, which is a copy, and in another way: use one of the two")
                            .formatted(task, target.object().getClass().getSimpleName()));
                }
            }
        }
    }
}
