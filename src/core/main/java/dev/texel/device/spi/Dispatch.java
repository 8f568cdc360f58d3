package dev.texel.device.spi;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.data.memory.Memory;
import dev.texel.texture.unit.View;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Launches one task's program on an {@link Accelerator}: it brings the data there, has a subclass submit the work, and
 * notes what was written. A launch whose data is in place allocates nothing.
 *
 * @param <C> the device's copies of data
 */
public abstract class Dispatch<C extends DeviceCopy> implements Runnable {
    protected final Program program;
    protected final Arguments arguments;
    private final Accelerator<C> accelerator;
    private final String task;
    private final FailureLog.@Nullable FallibleLaunch fallible;
    private final boolean mayBeLong;
    private final FailureLog.Taint taint = new FailureLog.Taint();

    /** The copy for each memory slot, and then for each level of each texture. */
    private final List<C> copies = new ArrayList<>();

    private final int[] firstLevel;

    protected Dispatch(Accelerator<C> accelerator, String task, Program program, Arguments arguments) {
        this.accelerator = accelerator;
        this.task = task;
        this.program = program;
        this.arguments = arguments;
        this.fallible = program.canFail() ? new FailureLog.FallibleLaunch(task, program.sites()) : null;
        this.mayBeLong = Statement.all(program.body()).anyMatch(Statement.Poll.class::isInstance);
        this.firstLevel = new int[program.textures().size()];
    }

    /**
     * Puts the launch in the device's queue, with the lock held.
     *
     * @param failureRecord the number of its record in the {@link FailureLog}; -1 if the program cannot fail
     */
    protected abstract void submit(int failureRecord);

    /** Returns the current copy for a memory slot. */
    protected final C memory(int slot) {
        return copies.get(slot);
    }

    /** Returns the current copy for a level of a texture slot. */
    protected final C level(int slot, int level) {
        return copies.get(firstLevel[slot] + level);
    }

    @Override
    public final void run() {
        if (lastCopiesStillServe()) {
            launch();
            return;
        }
        LaunchData.require(task, program, arguments, accelerator.proxies);
        try (var _ = accelerator.beginRun()) {
            prepareCopies();
            launch();
        }
    }

    /** Tells whether this is a plain relaunch, for which nothing has to be checked, found or moved. */
    private boolean lastCopiesStillServe() {
        int next = 0;
        for (Memory memory : arguments.memories()) {
            if (!stillServes(next++, memory)) {
                return false;
            }
        }
        View[] textures = arguments.textures();
        for (int slot = 0; slot < textures.length; slot++) {
            if (firstLevel[slot] != next) {
                return false;
            }
            for (int level = 0; level < textures[slot].levelCount(); level++) {
                if (!stillServes(next++, textures[slot].level(level))) {
                    return false;
                }
            }
        }
        return next == copies.size();
    }

    private boolean stillServes(int position, Memory memory) {
        return position < copies.size() && copies.get(position).standsFor(memory);
    }

    private void launch() {
        accelerator.lock.lock();
        try {
            int record = lendRecord();
            taint.reset(record);
            for (int i = 0; i < copies.size(); i++) {
                copies.get(i).requireLive();
                taint.absorb(copies.get(i).taint);
            }
            if (mayBeLong) {
                accelerator.longLaunches.noteLaunch();
            }
            submit(record);
            markOutputs();
        } catch (LaunchPlanner.StoppedBetweenParts stopped) {
            markOutputs();
            // A poll in the last part may have seen the same request, which must not be thrown a second time later.
            accelerator.settle();
            accelerator.failures.reportOwn();
            throw stopped.reason.failure(task);
        } finally {
            accelerator.lock.unlock();
        }
    }

    private void markOutputs() {
        for (int slot = 0; slot < program.memories().size(); slot++) {
            if (program.memories().get(slot).written()) {
                memory(slot).markWritten();
                accelerator.failures.spread(taint, memory(slot).taint);
            }
        }
    }

    private void prepareCopies() {
        copies.clear();
        Memory[] memories = arguments.memories();
        for (Memory memory : memories) {
            copies.add(accelerator.copyOf(memory));
        }
        View[] textures = arguments.textures();
        for (int slot = 0; slot < textures.length; slot++) {
            firstLevel[slot] = copies.size();
            for (int level = 0; level < textures[slot].levelCount(); level++) {
                copies.add(accelerator.copyOf(textures[slot].level(level)));
            }
        }
        for (int i = 0; i < copies.size(); i++) {
            accelerator.exposed.beforeUse(
                    copies.get(i),
                    i < memories.length && program.memories().get(i).written());
        }
        for (int i = 0; i < copies.size(); i++) {
            if (!arguments.overwrites(i)) {
                copies.get(i).refresh();
            }
        }
    }

    private int lendRecord() {
        if (fallible == null) {
            return -1;
        }
        if (!accelerator.failures.hasRoomFor(fallible)) {
            accelerator.settle();
        }
        return accelerator.failures.lendRecord(fallible);
    }
}
