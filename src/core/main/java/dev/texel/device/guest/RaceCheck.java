package dev.texel.device.guest;

import dev.texel.compiler.ir.Site;
import dev.texel.data.memory.Memory;
import dev.texel.device.reference.AccessKind;
import dev.texel.device.reference.NamedElements;
import dev.texel.device.reference.Positions;
import dev.texel.device.reference.Turn;
import dev.texel.device.verify.RaceFinder;
import dev.texel.kernel.launch.Space;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Looks for races in all that one launch on the JVM may write. Texel's images and buffers tell it of their accesses.
 * Another runtime's objects cannot, so its adapter runs a copy of the kernel that calls the static methods here.
 */
public final class RaceCheck implements Turn.Watcher, AutoCloseable {

    private final Space space;
    private final Arena arena = Arena.ofShared();
    private final List<Watched> foreign = new ArrayList<>();
    private final Map<Memory, RaceFinder> own = new HashMap<>();
    private final LoopIteration iteration = new LoopIteration();
    private volatile @Nullable String race;

    /** What an access does to its element. */
    public enum Access {
        READ(AccessKind.READ),
        WRITE(AccessKind.WRITE),
        ATOMIC_ADD(AccessKind.ADD);

        private final AccessKind kind;

        Access(AccessKind kind) {
            this.kind = kind;
        }
    }

    /** A foreign object, cut into cells, since a view may have narrower numbers than the object has. */
    private final class Watched implements NamedElements {

        final ForeignOutput output;
        final MemorySegment bytes;
        final int cellBytes;
        final RaceFinder finder;

        Watched(ForeignOutput output, int cellBytes) {
            this.output = output;
            this.bytes = output.data().bytes();
            this.cellBytes = cellBytes;
            this.finder = new RaceFinder(arena, bytes.byteSize() / cellBytes);
        }

        void access(Turn turn, long offset, int length, AccessKind kind) {
            long end = Math.min(offset + length, bytes.byteSize());
            for (long cell = Math.max(offset, 0) / cellBytes; cell * cellBytes < end; cell++) {
                turn.noteInGroup(this, cell, kind);
                if (racesFirst(turn, finder, cell, kind)) {
                    report(turn, finder, nameOf(cell));
                }
            }
        }

        @Override
        public String nameOf(long cell) {
            return output.nameOf(
                    cell * cellBytes / output.data().format().component().bytes());
        }
    }

    RaceCheck(Space space) {
        this.space = space;
    }

    void watch(ForeignOutput output, int cellBytes) {
        foreign.add(new Watched(output, cellBytes));
    }

    void watch(Memory memory) {
        own.put(memory, new RaceFinder(arena, memory.whole().elements()));
    }

    /** Notes that the calling kernel is about to access some bytes of native memory. */
    public static void access(long address, int bytes, Access access) {
        Turn turn = Turn.current();
        if (turn != null && turn.watcher() instanceof RaceCheck check) {
            check.access(turn, address, bytes, access.kind);
        }
    }

    /** Notes that the calling kernel is about to access an element of a Java array. */
    @SuppressWarnings("ReferenceEquality") // An array is equal only to itself.
    public static void accessElement(Object array, int index, Access access) {
        Turn turn = Turn.current();
        if (turn != null && turn.watcher() instanceof RaceCheck check) {
            for (Watched watched : check.foreign) {
                if (watched.output.object() == array) {
                    watched.access(turn, (long) index * watched.cellBytes, watched.cellBytes, access.kind);
                }
            }
        }
    }

    /** Notes that the calling kernel starts an iteration of one of its parallel loops, which any object may name. */
    public static void enterLoop(Object loop, int counter) {
        inLoops().ifPresent(check -> check.iteration.enter(loop, counter));
    }

    /** Notes that the calling kernel is outside a parallel loop, or between two of its iterations. */
    public static void leaveLoop(Object loop) {
        inLoops().ifPresent(check -> check.iteration.leave(loop));
    }

    private static Optional<RaceCheck> inLoops() {
        Turn turn = Turn.current();
        return turn != null && turn.watcher() instanceof RaceCheck check && check.space instanceof Space.Loops
                ? Optional.of(check)
                : Optional.empty();
    }

    @Override
    public void access(Turn turn, Memory memory, long element, AccessKind kind) {
        RaceFinder finder = own.get(memory);
        MemorySegment view = memory.borrowed();
        if (finder != null) {
            turn.noteInGroup(memory, element, kind);
            if (racesFirst(turn, finder, element, kind)) {
                report(turn, finder, Positions.element(memory, element, " of Texel's own image or buffer"));
            }
        } else if (view != null) {
            access(turn, view.address() + element * memory.elementBytes(), memory.elementBytes(), kind);
        }
    }

    private void access(Turn turn, long address, int bytes, AccessKind kind) {
        for (Watched watched : foreign) {
            if (watched.bytes.isNative()) {
                watched.access(turn, address - watched.bytes.address(), bytes, kind);
            }
        }
    }

    /** Notes an access, and tells whether it is the one that makes the launch's first race. */
    private boolean racesFirst(Turn turn, RaceFinder finder, long element, AccessKind kind) {
        // What a kernel does outside its loops, all of a device's threads do alike.
        if (race != null || (space instanceof Space.Loops && iteration.isOutside())) {
            return false;
        }
        long part = space instanceof Space.Loops ? iteration.hash() : turn.part();
        finder.note(part, element, kind);
        RaceFinder.Race found = finder.race();
        return found != null && found.second() == part;
    }

    private void report(Turn turn, RaceFinder finder, String element) {
        RaceFinder.Race found = finder.race();
        if (found != null) {
            race = "it has a race%s: %s %s %s, which another %s %s"
                    .formatted(
                            Site.where(List.of(new Throwable().getStackTrace())),
                            space instanceof Space.Loops ? iteration : Positions.part(space, turn.part()),
                            found.secondAccess().verb(),
                            element,
                            space instanceof Space.Groups ? "work-group" : "index",
                            found.firstAccess().verb());
        }
    }

    @Override
    public boolean hasRace() {
        return race != null;
    }

    /** Describes the first race between indices or work-groups. One within a group is thrown instead. */
    Optional<String> race() {
        return Optional.ofNullable(race);
    }

    @Override
    public void close() {
        arena.close();
    }
}
