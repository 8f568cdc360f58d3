package dev.texel.device.spi;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import java.io.Serial;
import java.util.Arrays;

/**
 * Cuts launches into parts that a {@link Watchdog} will not kill. A launch that is known to be short goes whole, and is
 * not waited for. Any other starts with a part that just occupies the GPU, and each part's time sets the next one's
 * size. It allocates nothing, and the device's lock guards it.
 */
public final class LaunchPlanner {
    /** How many indices keep one of the GPU's processors busy. A smaller part would end no sooner. */
    private static final long INDICES_PER_PROCESSOR = 256;

    private static final long GROWTH = 8;

    /**
     * The largest part, as a multiple of the first. Loops can make one region far slower than those before it, as in a
     * fractal, so there a quick start must not lead to one huge part.
     */
    private static final long LARGEST_WITH_LOOPS = 64;

    private static final long LARGEST_WITHOUT = 4096;

    /** Parts may always grow until this many cover the launch, which bounds the cost of waiting for them. */
    private static final long ENOUGH_PARTS = 1024;

    /** A launch of whole blocks of threads, which OpenCL calls work-groups. Arrays hold a number for each axis. */
    public interface BlockLauncher {
        /** Queues a box of blocks. */
        void queue(long[] first, long[] count);

        /** Queues a box of blocks, waits for it, and returns how many nanoseconds it took. */
        long time(long[] first, long[] count);
    }

    /** Ends a launch of which only some parts have run. The {@link Dispatch} turns it into the task's failure. */
    static final class StoppedBetweenParts extends RuntimeException {
        @Serial
        private static final long serialVersionUID = 1;

        final transient Cancellation.Reason reason;

        StoppedBetweenParts(Cancellation.Reason reason) {
            this.reason = reason;
        }
    }

    private final Watchdog watchdog;
    private final Backend device;
    private final Program program;
    private final boolean loops;
    private final long[] first = new long[3];
    private final long[] count = new long[3];

    /** The last launch that was timed: its speed, and all that the host knows may change how long its loops run. */
    private double nanosPerIndex = Double.NaN;

    private final long[] timedScalars;
    private final long[] timedExtents = new long[3];
    private long timedUploads;

    public LaunchPlanner(Watchdog watchdog, Backend device, Program program) {
        this.watchdog = watchdog;
        this.device = device;
        this.program = program;
        this.loops = watchdog.exists() && Statement.all(program.body()).anyMatch(Statement.Loop.class::isInstance);
        this.timedScalars = new long[program.arguments().size()];
    }

    /** Returns the planner for one task. Without loops, all of a program's tasks take as long for each index. */
    public LaunchPlanner forTask() {
        return loops ? new LaunchPlanner(watchdog, device, program) : this;
    }

    /**
     * Launches every block once, unless the device's {@link Cancellation} ends the launch between two parts.
     *
     * @param blocks how many there are along each axis
     * @param mayWait false where work can only be queued, so that the parts' sizes have to be guessed
     */
    public void launch(BlockLauncher launcher, long[] blocks, Arguments arguments, boolean mayWait) {
        Arrays.fill(first, 0);
        if (!watchdog.exists()) {
            launcher.queue(first, blocks);
            return;
        }
        double indices = product(arguments.extents());
        double all = product(blocks);
        double smallest = watchdog.processors() * Math.max(INDICES_PER_PROCESSOR * all / indices, 1);
        double largest = Math.max(smallest * (loops ? LARGEST_WITH_LOOPS : LARGEST_WITHOUT), all / ENOUGH_PARTS);
        double safe = isTimed(arguments) ? Math.max(all * share(nanosPerIndex * indices), smallest) : smallest;
        if (safe >= all) {
            launcher.queue(first, blocks);
        } else if (mayWait) {
            remember(arguments, timeParts(launcher, blocks, smallest, largest) / indices);
        } else {
            queueParts(launcher, blocks, isTimed(arguments) ? Math.min(safe, largest) : largest);
        }
    }

    private double timeParts(BlockLauncher launcher, long[] blocks, double smallest, double largest) {
        double total = 0;
        double size = smallest;
        while (true) {
            choosePart(blocks, size);
            double nanos = (double) launcher.time(first, count);
            total += nanos;
            if (!advance(blocks)) {
                return total;
            }
            requireNotCancelled();
            // The end of a row or a slice may be too small to show that the size can grow.
            double done = Math.max(product(count), smallest);
            size = Math.clamp(Math.min(done * share(nanos), Math.max(size, done * GROWTH)), smallest, largest);
        }
    }

    private void requireNotCancelled() {
        Cancellation.Reason reason = device.cancellation().reasonFor(Thread.currentThread());
        if (reason != null) {
            throw new StoppedBetweenParts(reason);
        }
    }

    private void queueParts(BlockLauncher launcher, long[] blocks, double size) {
        do {
            choosePart(blocks, size);
            launcher.queue(first, count);
        } while (advance(blocks));
    }

    /** Returns how much of some work, which took this long, fits in one part. */
    private double share(double nanos) {
        return watchdog.partNanos() / Math.max(nanos, 1);
    }

    /** Takes the largest box of at most this many of the next blocks: part of a row, whole rows, or whole slices. */
    private void choosePart(long[] blocks, double size) {
        long room = (long) size;
        for (int axis = 0; axis < 3; axis++) {
            count[axis] = Math.clamp(room, 1, blocks[axis] - first[axis]);
            room = count[axis] == blocks[axis] ? room / blocks[axis] : 0;
        }
    }

    /** Moves past the part, and tells whether any block is left. */
    private boolean advance(long[] blocks) {
        for (int axis = 0; axis < 3; axis++) {
            first[axis] += count[axis];
            if (first[axis] < blocks[axis]) {
                return true;
            }
            first[axis] = 0;
        }
        return false;
    }

    private boolean isTimed(Arguments arguments) {
        return !Double.isNaN(nanosPerIndex)
                && (!loops
                        || (Arrays.equals(timedScalars, arguments.scalars())
                                && Arrays.equals(timedExtents, arguments.extents())
                                && timedUploads
                                        == device.counters().uploadedBytes.get()));
    }

    private void remember(Arguments arguments, double speed) {
        nanosPerIndex = speed;
        System.arraycopy(arguments.scalars(), 0, timedScalars, 0, timedScalars.length);
        System.arraycopy(arguments.extents(), 0, timedExtents, 0, timedExtents.length);
        timedUploads = device.counters().uploadedBytes.get();
    }

    private static double product(long[] sides) {
        return (double) sides[0] * sides[1] * sides[2];
    }
}
