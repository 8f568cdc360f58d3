package dev.texel.device.spi;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Residency;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.texture.unit.View;
import java.util.function.UnaryOperator;

/** What every device requires of a launch's data, just before it runs. A check that passes allocates nothing. */
public final class LaunchData {
    private LaunchData() {}

    /** Throws if some of the data is closed, if what is read has been lost, or if what is written has an alias. */
    public static void require(String task, Program program, Arguments arguments) {
        require(task, program, arguments, UnaryOperator.identity());
    }

    /** Does the same on a device that may redirect views. The proxies of two views share a buffer, as the views do. */
    static void require(String task, Program program, Arguments arguments, UnaryOperator<Memory> proxies) {
        Memory[] memories = arguments.memories();
        boolean borrowed = false;
        for (int slot = 0; slot < memories.length; slot++) {
            borrowed |= require(memories[slot], program.memories().get(slot).read());
        }
        for (View texture : arguments.textures()) {
            for (int level = 0; level < texture.levelCount(); level++) {
                borrowed |= require(texture.level(level), true);
            }
        }
        for (int slot = 0; borrowed && slot < memories.length; slot++) {
            if (program.memories().get(slot).written()) {
                Residency written = proxies.apply(memories[slot]).residency();
                written.requireUnpacked();
                if (hasAlias(written, arguments)) {
                    throw writesAnAlias(task);
                }
            }
        }
    }

    /** Checks one memory, and tells whether its bytes are someone else's. */
    private static boolean require(Memory memory, boolean read) {
        Residency residency = memory.residency();
        residency.requireOpen();
        if (read) {
            residency.requireContents();
        }
        return memory.borrowed() != null;
    }

    private static boolean hasAlias(Residency written, Arguments arguments) {
        for (Memory memory : arguments.memories()) {
            if (written.overlaps(memory.residency())) {
                return true;
            }
        }
        for (View texture : arguments.textures()) {
            for (int level = 0; level < texture.levelCount(); level++) {
                if (written.overlaps(texture.level(level).residency())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Builds the error that every device gives for a task that writes bytes which it also reaches by another name. */
    public static KernelRefusedException writesAnAlias(String task) {
        return new KernelRefusedException(
                ("task \"%s\" writes memory that another of its images or buffers also wraps, "
                                + "and a GPU would hold a copy of each: use one image or buffer for both")
                        .formatted(task));
    }
}
