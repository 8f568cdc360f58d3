package dev.texel.compiler;

import dev.texel.compiler.analysis.CheckProver;
import dev.texel.compiler.analysis.HoistedCheck;
import dev.texel.compiler.capture.HostCall;
import dev.texel.compiler.capture.Snapshot;
import dev.texel.compiler.ir.Program.MemorySlot;
import dev.texel.compiler.ir.Site;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.unit.View;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Turns what one launch has captured into a {@link CompiledKernel}'s arguments. It allocates nothing once made. */
public final class ArgumentBinder {
    private final String task;
    private final CompiledKernel kernel;
    private final Launch launch;
    private final Snapshot snapshot;
    private final Arguments arguments;
    private final List<MemorySlot> slots;
    private final CheckProver prover;

    ArgumentBinder(String task, CompiledKernel kernel, Launch launch, Snapshot snapshot) {
        this.task = task;
        this.kernel = kernel;
        this.launch = launch;
        this.snapshot = snapshot;
        this.arguments = new Arguments(kernel.program());
        this.slots = kernel.program().memories();
        this.prover = new CheckProver(snapshot.numbers(), arguments.extents());
    }

    public Arguments arguments() {
        return arguments;
    }

    /** Returns every object that the launch reaches on the host. */
    public List<Object> captured() {
        return snapshot.objects();
    }

    /** Brings the arguments up to date, and returns false if the captures now need another compilation. */
    public boolean refresh() {
        try {
            return !kernel.reader.canChange() || (kernel.reader.refresh(snapshot) && fill());
        } catch (HostCall.Failure | ArithmeticException thrown) {
            throw failure(task, thrown);
        }
    }

    /** Tells whether the launch would write memory that it reads through a texture. */
    public boolean writesWhatItSamples() {
        for (int place : kernel.sampled) {
            if (writes((Memory) snapshot.object(place))) {
                return true;
            }
        }
        for (int place : kernel.viewed) {
            View texture = (View) snapshot.object(place);
            for (int level = 0; level < texture.levelCount(); level++) {
                if (writes(texture.level(level))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Tells whether the launch would write wrapped memory that is read-only. */
    public boolean writesReadOnly() {
        for (int slot = 0; slot < slots.size(); slot++) {
            if (slots.get(slot).written()
                    && arguments.memories()[slot].residency().isReadOnly()) {
                return true;
            }
        }
        return false;
    }

    /** Runs work in which the host computes for a kernel, and reports what it throws as the kernel's failure. */
    static <T> T reporting(String task, Supplier<T> work) {
        try {
            return work.get();
        } catch (HostCall.Failure | ArithmeticException thrown) {
            throw failure(task, thrown);
        }
    }

    private static RuntimeException failure(String task, RuntimeException thrown) {
        return Site.failure(task, Objects.requireNonNullElse(thrown.getCause(), thrown));
    }

    boolean fill() {
        for (int slot = 0; slot < kernel.scalars.length; slot++) {
            arguments.scalars()[slot] = snapshot.numbers()[kernel.scalars[slot]];
        }
        for (int slot = 0; slot < kernel.memories.length; slot++) {
            arguments.memories()[slot] = (Memory) snapshot.object(kernel.memories[slot]);
        }
        for (int slot = 0; slot < kernel.textures.length; slot++) {
            arguments.textures()[slot] = (View) snapshot.object(kernel.textures[slot]);
        }
        kernel.measure(launch.space(), snapshot.numbers(), arguments.extents());
        arguments.setOverwritten(overwritten());
        return isInRange() && keepsConstants() && !mayBeWronglyRefused();
    }

    /** A loop over a list seems to touch all of its elements, unless it is unrolled. Another variant may know better. */
    private boolean mayBeWronglyRefused() {
        return kernel.fewerLoopsUnrolled && (writesWhatItSamples() || writesReadOnly());
    }

    private boolean isInRange() {
        for (HoistedCheck check : kernel.hoisted) {
            if (!prover.proves(check)) {
                return false;
            }
        }
        return true;
    }

    private boolean keepsConstants() {
        for (int slot = 0; slot < slots.size(); slot++) {
            if (slots.get(slot).constant() && writes(arguments.memories()[slot])) {
                return false;
            }
        }
        return true;
    }

    private boolean writes(Memory memory) {
        for (int slot = 0; slot < slots.size(); slot++) {
            if (slots.get(slot).written() && arguments.memories()[slot].overlaps(memory)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the slot of the memory that the launch fills, if no slot reads it, and else -1. */
    private int overwritten() {
        int found = -1;
        for (int slot = 0; slot < slots.size(); slot++) {
            if (arguments.memories()[slot].equals(launch.filled())) {
                if (slots.get(slot).read()) {
                    return -1;
                }
                found = slot;
            }
        }
        return found;
    }
}
