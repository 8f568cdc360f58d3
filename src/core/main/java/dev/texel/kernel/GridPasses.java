package dev.texel.kernel;

import dev.texel.data.Elements;
import dev.texel.kernel.LaneLayout.Axis;
import dev.texel.kernel.launch.Body;
import dev.texel.kernel.launch.Launch;
import dev.texel.kernel.launch.Space;
import java.util.List;
import java.util.Locale;

/**
 * The two launches of a {@link GridReduction}. In the first, each lane of a {@link LaneLayout} keeps its totals in
 * registers, and leaves them as partial results. The second combines each result's partial results, which lie together.
 */
final class GridPasses<T, A> {
    /** The size of a work-group that every device has. One index alone combines up to this many partial results. */
    private static final int GROUP = 256;

    /** A group's totals are combined in two rounds of this many. */
    private static final int ROOT_OF_GROUP = 16;

    /** An item has this many loads in flight at once. */
    private static final int FAN_IN = 32;

    private final Reduction kind;
    private final ReductionType<T, A> type;
    private final LaneLayout layout;
    private final int lanes;
    private final Elements<T> partials;

    GridPasses(Reduction kind, ReductionType<T, A> type, LaneLayout layout) {
        this.kind = kind;
        this.type = type;
        this.layout = layout;
        this.lanes = layout.lanes();
        this.partials = Elements.allocate(type.codec(), type.results().length() * lanes);
        partials.markScratch();
    }

    Task task(Kernel.Element2D<A> kernel) {
        if (layout.z().length() > 1) {
            throw new IllegalArgumentException("the reduction's grid is a volume, so its kernel must take (x, y, z)");
        }
        return task(2, kernel, (x, y, _) -> runLane((atX, atY, _) -> kernel.at(atX, atY), (int) x, y, 0, 1));
    }

    Task task(Kernel.Element3D<A> kernel) {
        return task(3, kernel, (x, y, z) -> runLane(kernel, (int) x, y, z, steps(layout.z(), z)));
    }

    private Task task(int dimensions, Kernel family, Body lane) {
        Space space = new Space.Grid(
                dimensions,
                layout.x().allLanes(),
                layout.y().allLanes(),
                layout.z().allLanes());
        Launch first = new Launch(lane, space, family.getClass(), null);
        int results = (int) type.results().length();
        Task second = lanes <= GROUP
                ? Task.forEach(results, result -> type.setter().set(result, combineRun(result * lanes, 1, lanes)))
                : WorkItem.forEach(GROUP, results, GROUP, 1, this::finishInGroup);
        return new Task(
                kind.name().toLowerCase(Locale.ROOT),
                List.of(first, Launch.of(second).getFirst()));
    }

    /** The loops are plain counts, so the host can prove the kernel's indices in range, and a GPU can unroll them. */
    private void runLane(Kernel.Element3D<A> kernel, int laneX, int laneY, int laneZ, int slices) {
        Axis x = layout.x();
        Axis y = layout.y();
        Axis z = layout.z();
        int left = layout.abreast() ? laneX : x.firstIndex(laneX);
        int top = y.firstIndex(laneY);
        int front = z.firstIndex(laneZ);
        int columns = steps(x, laneX);
        int rows = steps(y, laneY);
        T[] totals = identities();
        for (int k = 0; k < slices; k++) {
            for (int j = 0; j < rows; j++) {
                for (int i = 0; i < columns; i++) {
                    combineInto(totals, kernel.at(index(x, left, i), index(y, top, j), index(z, front, k)));
                }
            }
        }
        int first = layout.tileOf(laneX, laneY, laneZ) * (totals.length * lanes) + layout.placeOf(laneX, laneY, laneZ);
        for (int value = 0; value < totals.length; value++) {
            partials.set(first + value * lanes, totals[value]);
        }
    }

    private int steps(Axis axis, int lane) {
        return layout.even() ? axis.steps() : axis.stepsOf(lane);
    }

    /** The minimum changes no index. It is for the host's proof, which knows only the most steps that any lane takes. */
    private int index(Axis axis, int first, int step) {
        int index = first + step * axis.lanes();
        return layout.even() ? index : Math.min(index, axis.length() - 1);
    }

    private T[] identities() {
        @SuppressWarnings("unchecked") // The array never leaves this class.
        T[] totals = (T[]) new Object[layout.values()];
        for (int value = 0; value < totals.length; value++) {
            totals[value] = type.identity();
        }
        return totals;
    }

    private void combineInto(T[] totals, A values) {
        if (values == null) {
            throw new NullPointerException("the reduction's kernel returned null, not an array of values");
        }
        if (type.length().of(values) != totals.length) {
            throw new IllegalArgumentException("the reduction's buffer does not match its kernel's array: "
                    + "the buffer's length must be the array's, times the number of tiles or rows if it has those");
        }
        for (int value = 0; value < totals.length; value++) {
            totals[value] = type.combine(totals[value], type.getter().get(values, value));
        }
    }

    /** A group makes one result. Each item's total takes the place of the first partial result that it read. */
    private void finishInGroup(WorkItem item) {
        int start = item.y() * lanes;
        int self = item.localX();
        partials.set(start + self, combineShare(start, self));
        item.barrier();
        if (self < ROOT_OF_GROUP) {
            partials.set(start + self, combineRun(start + self, ROOT_OF_GROUP, ROOT_OF_GROUP));
        }
        item.barrier();
        if (self == 0) {
            type.setter().set(item.y(), combineRun(start, 1, ROOT_OF_GROUP));
        }
    }

    /** Combines an item's share of the partial results. With no branch between them, a round's loads overlap. */
    private T combineShare(int start, int self) {
        int rounds = (lanes - 1) / (FAN_IN * GROUP) + 1;
        T total = type.identity();
        for (int round = 0; round < rounds; round++) {
            T subtotal = type.identity();
            for (int step = 0; step < FAN_IN; step++) {
                int lane = round * (FAN_IN * GROUP) + self + step * GROUP;
                T value = partials.get(start + Math.min(lane, lanes - 1));
                subtotal = type.combine(subtotal, lane < lanes ? value : type.identity());
            }
            total = type.combine(total, subtotal);
        }
        return total;
    }

    private T combineRun(int first, int stride, int count) {
        T total = type.identity();
        for (int step = 0; step < count; step++) {
            total = type.combine(total, partials.get(first + step * stride));
        }
        return total;
    }
}
