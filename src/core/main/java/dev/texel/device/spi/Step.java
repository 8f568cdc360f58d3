package dev.texel.device.spi;

import dev.texel.data.memory.Memory;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.unit.View;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A launch that a device has made ready. */
public interface Step {
    /** Returns the name of the task that it belongs to. */
    String task();

    Launch launch();

    /** Launches it with the values that its captures have now. */
    void run();

    /** Tells what a launch would now do, as far as the device knows. */
    Description inspect();

    /**
     * What verification and curious users need to know of a step.
     *
     * @param inputs the memory whose present contents it needs
     * @param written the memory that it may write
     * @param inexact the textures that the device filters otherwise than the model does
     * @param replacedMaths the methods, such as {@code Math.sin}, in whose place it runs the library's
     */
    record Description(
            List<Memory> inputs,
            List<Memory> written,
            List<View> inexact,
            Set<String> replacedMaths,
            Supplier<String> source) {}

    /** Builds the error that every device gives for a task that writes what it samples. */
    static KernelRefusedException writesWhatItSamples(String task) {
        return new KernelRefusedException(
                ("task \"%s\" writes data that it also samples through a texture, whose cache "
                                + "would not see the writes: write to a second image or buffer")
                        .formatted(task));
    }

    /** Builds the error that every device gives for a task that writes a read-only segment. */
    static KernelRefusedException writesReadOnly(String task) {
        return new KernelRefusedException(
                "task \"%s\" writes wrapped memory that is read-only: write to another image or buffer"
                        .formatted(task));
    }
}
