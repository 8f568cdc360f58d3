package dev.texel.tornado;

import dev.texel.kernel.KernelRefusedException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * The pairs among a graph's objects that share memory on the host, as an image and its array do. TornadoVM gives each
 * object a buffer of its own, so on the device a write to one does not reach the other, as in Java it would.
 */
final class Aliases {
    private final List<Pair> pairs = new ArrayList<>();

    private record Part(Object owner, MemorySegment bytes) {}

    private record Pair(Object first, Object second, MemorySegment common) {
        KernelRefusedException refusal() {
            return new KernelRefusedException(
                    ("the graph's %s and %s share memory on the host, but each has its own buffer on the device, where a "
                                    + "change to one does not reach the other: use the same one in every task and transfer")
                            .formatted(
                                    first.getClass().getSimpleName(),
                                    second.getClass().getSimpleName()));
        }
    }

    private Aliases() {}

    @SuppressWarnings("ReferenceEquality") // TornadoVM has one buffer for each object.
    static Aliases among(Set<Object> objects) {
        List<Part> parts = objects.stream()
                .flatMap(owner -> HostData.inside(owner).map(data -> new Part(owner, data.bytes())))
                .toList();
        Aliases aliases = new Aliases();
        for (int i = 0; i < parts.size(); i++) {
            Part one = parts.get(i);
            for (Part other : parts.subList(i + 1, parts.size())) {
                if (one.owner() != other.owner()) {
                    one.bytes()
                            .asOverlappingSlice(other.bytes())
                            .ifPresent(common -> aliases.pairs.add(new Pair(one.owner(), other.owner(), common)));
                }
            }
        }
        return aliases;
    }

    /** Refuses the graph if it has a pair of which, in either order, the first would leave the second stale. */
    void refuse(BiPredicate<Object, Object> leavesStale) {
        for (Pair pair : pairs) {
            if (leavesStale.test(pair.first(), pair.second()) || leavesStale.test(pair.second(), pair.first())) {
                throw pair.refusal();
            }
        }
    }

    /** Runs a task as Java, where only running it shows what it writes. A write to shared memory is undone. */
    void runUnlessItWritesOne(Runnable task) {
        List<MemorySegment> before = pairs.stream()
                .map(pair -> MemorySegment.ofArray(pair.common().toArray(ValueLayout.JAVA_BYTE)))
                .toList();
        task.run();
        for (int i = 0; i < pairs.size(); i++) {
            if (pairs.get(i).common().mismatch(before.get(i)) >= 0) {
                pairs.get(i).common().copyFrom(before.get(i));
                throw pairs.get(i).refusal();
            }
        }
    }
}
