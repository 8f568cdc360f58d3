package dev.texel.device.cuda.launch;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Tile;
import dev.texel.compiler.pass.Privatization.Bins;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.LaunchShape;
import dev.texel.device.spi.Watchdog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How a launch keeps {@linkplain Privatization private bins}: of which buffers, in which blocks, and over how many tiles
 * for each thread.
 */
record PrivateBins(List<Bins> buffers, Tile block, Tile repeats) {
    /** With more, too few blocks would fit a multiprocessor. */
    private static final long MOST_BYTES = 32 << 10;

    private static final int BLOCKS_PER_MULTIPROCESSOR = 16;

    /** A block must take this many indices for each bin, to repay clearing and adding it. */
    private static final int INDICES_PER_BIN = 2;

    /** Returns how many bins a slot would get, or 0 if its memory is too large, or is in another slot too. */
    static int count(Arguments arguments, int slot) {
        Memory[] memories = arguments.memories();
        for (int other = 0; other < memories.length; other++) {
            if (other != slot && memories[other].overlaps(memories[slot])) {
                return 0;
            }
        }
        long length = memories[slot].width();
        return memories[slot].bytes() > MOST_BYTES ? 0 : (int) Long.highestOneBit(2 * Math.max(length, 1) - 1);
    }

    /** Returns the plan for a launch, given the {@link #count} of each memory slot, unless bins would not pay. */
    static Optional<PrivateBins> plan(
            Program program, int[] counts, LaunchShape shape, long[] extents, Watchdog watchdog) {
        List<Bins> buffers = new ArrayList<>();
        long bytes = 0;
        long bins = 0;
        for (int slot = 0; slot < counts.length; slot++) {
            long more = (long) counts[slot] * program.memories().get(slot).elementBytes();
            if (more > 0 && bytes + more <= MOST_BYTES) {
                buffers.add(new Bins(slot, counts[slot]));
                bytes += more;
                bins += counts[slot];
            }
        }
        long[] blocks = IntStream.range(0, extents.length)
                .mapToLong(axis -> shape.blocks(axis, extents[axis]))
                .toArray();
        long indices = (long) shape.tile().places() * shape.threads();
        int most = mostRepeats(program, watchdog);
        Tile repeats = Tile.ONE;
        while (true) {
            double all = (double) blocks[0] * blocks[1] * blocks[2];
            boolean pays = indices * repeats.places() >= INDICES_PER_BIN * bins;
            if (all <= (pays ? BLOCKS_PER_MULTIPROCESSOR : 2) * watchdog.processors() || repeats.places() == most) {
                return pays && bins > 0
                        ? Optional.of(new PrivateBins(buffers, shape.block(), repeats))
                        : Optional.empty();
            }
            int axis = blocks[2] > 1 ? 2 : blocks[1] > 1 ? 1 : 0;
            blocks[axis] = Math.ceilDiv(blocks[axis], 2);
            repeats = repeats.withSide(axis, 2 * repeats.side(axis));
        }
    }

    /** A long launch is cut only between blocks, so under a watchdog each of those must stay short. */
    private static int mostRepeats(Program program, Watchdog watchdog) {
        if (!watchdog.exists()) {
            return 1 << 20;
        }
        return Statement.all(program.body()).anyMatch(Statement.Loop.class::isInstance) ? 1 : 64;
    }
}
