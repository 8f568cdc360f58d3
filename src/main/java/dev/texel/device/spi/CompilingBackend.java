package dev.texel.device.spi;

import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Program;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.unit.View;

/** A device that runs compiled programs. It keeps every variant of every kernel that it has compiled. */
public abstract class CompilingBackend implements Backend {
    private final Counters counters = new Counters();

    protected abstract Target target();

    /** Translates a program for this device, or throws a {@code DeviceException} that says what the device lacks. */
    protected abstract Executable load(Program program);

    /** Throws a {@code DeviceException} if the texture unit cannot hold this texture. It allocates nothing otherwise. */
    protected void requireFits(View texture) {}

    /** Tells whether the texture unit gives the model's bits for this texture. */
    protected boolean isExact(View texture) {
        return true;
    }

    @Override
    public final Counters counters() {
        return counters;
    }

    @Override
    public final Step prepare(String task, Launch launch) {
        throw new UnsupportedOperationException("the compiler has not landed");
    }
}
