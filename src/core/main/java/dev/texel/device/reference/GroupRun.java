package dev.texel.device.reference;

import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.launch.GroupIntrinsics;
import dev.texel.kernel.launch.Space;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of one work-group. In each phase, from one barrier to the next, its items take one turn each. After every
 * turn it checks that the item stopped where the first did, and that it changed nothing that another has.
 */
final class GroupRun {
    private final ReferenceLaunch launch;
    private final Space.Groups space;
    private final long group;
    private final OrderCheck order;
    private final OrderCheck.Trace trace;
    private final int items;
    private final Coroutines coroutines;
    private final PhaseAccesses accesses;
    private final List<LocalArray> arrays = new ArrayList<>();
    private final int[] allocations;
    private long localBytes;
    private BarrierSite phaseEnd = BarrierSite.END;

    GroupRun(ReferenceLaunch launch, Space.Groups space, long group, OrderCheck order, ReferenceThread worker) {
        this.launch = launch;
        this.space = space;
        this.group = group;
        this.order = order;
        this.trace = order.trace(group);
        this.items = (int) space.items().count();
        this.coroutines = new Coroutines(worker, items, this::runItem);
        this.accesses = new PhaseAccesses(space, group);
        this.allocations = new int[items];
    }

    void run() throws Throwable {
        coroutines.run();
    }

    private void check() {
        launch.workers.check();
        coroutines.check();
    }

    private void runItem(int turn) {
        check();
        int item = itemAt(turn);
        int row = item / space.groupWidth();
        Space.Grid groups = space.groups();
        long groupRow = group / groups.width();
        launch.body.run(
                group % groups.width() * space.groupWidth() + item % space.groupWidth(),
                (int) (groupRow % groups.height()) * space.groupHeight() + row % space.groupHeight(),
                (int) (groupRow / groups.height()) * space.groupDepth() + row / space.groupHeight());
        endTurn(BarrierSite.END);
    }

    void barrier() {
        endTurn(order.isBackwards() ? BarrierSite.ANY : BarrierSite.here());
        coroutines.pause();
    }

    Object allocate(Class<?> type, int length) {
        check();
        int number = allocations[coroutines.turn()]++;
        if (number == arrays.size()) {
            localBytes += GroupIntrinsics.localBytes(LocalArray.elementBytes(type), length);
            if (localBytes > GroupIntrinsics.MOST_LOCAL_BYTES) {
                throw refuse("its local arrays take %,d bytes, and a work-group has %,d"
                        .formatted(localBytes, GroupIntrinsics.MOST_LOCAL_BYTES));
            }
            arrays.add(new LocalArray(number + 1, type, length));
            order.noteArray(arrays.getFirst());
        }
        if (!arrays.get(number).is(type, length)) {
            throw unequalAllocations();
        }
        return arrays.get(number).elements;
    }

    void add(Object elements, int index, long value) {
        check();
        for (LocalArray array : arrays) {
            if (array.elements.equals(elements)) {
                accesses.note(array, index, item(), AccessKind.ADD);
                array.add(index, value);
                return;
            }
        }
        throw refuse("it adds atomically to an array that is not a local array of its work-group");
    }

    /** Notes an access to an image or buffer, before it is made in these bytes. */
    void access(ReferenceLaunch.Use use, MemorySegment bytes, long element, AccessKind kind) {
        check();
        if (use.hasShadow()) {
            note(use.memory, element, kind);
        }
        if (kind != AccessKind.READ) {
            order.beforeWrite(use.memory, bytes);
            if (order.isSuspect(use.memory, element)) {
                throw OrderCheck.race(
                        Positions.part(space, group),
                        "what %s writes to %s".formatted(name(item()), Positions.element(use.memory, element)));
            }
        }
    }

    /** Throws if an access to what is not a local array races with another item's. */
    void note(Object owner, long element, AccessKind kind) {
        accesses.note(owner, element, item(), kind);
    }

    private void endTurn(BarrierSite site) {
        check();
        int turn = coroutines.turn();
        if (turn == 0) {
            phaseEnd = site;
        } else if (!site.isSameAs(phaseEnd)) {
            throw new IllegalStateException("not all items of %s reach the same barrier: %s comes to %s, and %s to %s"
                    .formatted(Positions.part(space, group), name(itemAt(0)), phaseEnd, name(item()), site));
        }
        if (allocations[turn] != allocations[0]) {
            throw unequalAllocations();
        }
        for (LocalArray array : arrays) {
            array.forEachChange(index -> accesses.note(array, index, item(), AccessKind.WRITE));
        }
        if (turn == items - 1) {
            endPhase(site);
        }
    }

    private void endPhase(BarrierSite site) {
        for (LocalArray array : arrays) {
            if (!trace.agrees(array.contentHash())) {
                throw OrderCheck.race(
                        Positions.part(space, group),
                        "what %s holds at %s".formatted(array, site == BarrierSite.END ? site : "this barrier"));
            }
        }
        accesses.clear();
    }

    private int item() {
        return itemAt(coroutines.turn());
    }

    private int itemAt(int turn) {
        return order.isBackwards() ? items - 1 - turn : turn;
    }

    private String name(int item) {
        return Positions.item(space, item);
    }

    private RuntimeException unequalAllocations() {
        return refuse("all items must ask for the same local arrays in the same order, but in %s, %s and %s do not"
                .formatted(Positions.part(space, group), name(itemAt(0)), name(item())));
    }

    private RuntimeException refuse(String reason) {
        return launch.workers.abort(
                new KernelRefusedException("task \"%s\" cannot run: %s".formatted(launch.task, reason)));
    }
}
