package dev.texel.device.reference;

import dev.texel.data.memory.Memory;
import dev.texel.kernel.launch.Space;
import java.util.HashMap;
import java.util.Map;

/** What the items of one work-group have done since their last barrier. They take their turns one after another. */
final class PhaseAccesses {
    private final Space.Groups space;
    private final long group;
    private final Map<Element, Access> first = new HashMap<>();

    /** An element of a {@link LocalArray}, of a {@link Memory} or of {@link NamedElements}. */
    private record Element(Object owner, long index) {
        @Override
        public String toString() {
            return switch (owner) {
                case Memory memory -> Positions.element(memory, index, " of an image or buffer");
                case NamedElements named -> named.nameOf(index);
                default -> "element " + index + " of " + owner;
            };
        }
    }

    private record Access(int item, AccessKind kind) {}

    PhaseAccesses(Space.Groups space, long group) {
        this.space = space;
        this.group = group;
    }

    /** Notes an access, and throws if it races with another item's. */
    void note(Object owner, long index, int item, AccessKind kind) {
        Element element = new Element(owner, index);
        Access before = first.putIfAbsent(element, new Access(item, kind));
        if (before == null) {
            return;
        }
        if (before.item() == item) {
            if (before.kind() != kind) {
                first.put(element, new Access(item, before.kind().and(kind)));
            }
        } else if (before.kind() != kind || !kind.isShareable()) {
            throw new IllegalStateException("%s has a race: %s %s %s, which %s %s, with no barrier between"
                    .formatted(
                            Positions.part(space, group),
                            Positions.item(space, item),
                            kind.verb(),
                            element,
                            Positions.item(space, before.item()),
                            before.kind().verb()));
        }
    }

    void clear() {
        first.clear();
    }
}
