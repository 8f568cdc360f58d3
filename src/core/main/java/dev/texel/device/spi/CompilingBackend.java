package dev.texel.device.spi;

import dev.texel.compiler.ArgumentBinder;
import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Program;
import dev.texel.device.spi.Variants.Variant;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.unit.View;
import java.util.ConcurrentModificationException;
import java.util.Optional;

/** A device that runs compiled programs. It keeps the {@link Variants} of them that were used last. */
public abstract class CompilingBackend implements Backend {
    private final Counters counters = new Counters();
    final Cancellation cancellation = new Cancellation();
    private final Variants variants = new Variants();

    record Linked(Variant variant, ArgumentBinder binder) {}

    protected abstract Target target();

    protected abstract Pipeline pipeline();

    /** Translates a program for this device, or throws a {@code DeviceException} that says what the device lacks. */
    protected abstract Executable load(Program program);

    /** Throws a {@code DeviceException} if the texture unit cannot hold this texture. Passing allocates nothing. */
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
    public final Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public final Step prepare(String task, Launch launch) {
        return new CompiledStep(this, task, launch);
    }

    /** Binds a launch to a variant of its kernel that suits its captures, or to a new one. */
    final Linked link(String task, Launch launch) {
        for (Variant variant : variants.of(launch.family())) {
            Optional<ArgumentBinder> binder = variant.kernel().bind(task, launch);
            if (binder.isPresent()) {
                variants.use(variant);
                return new Linked(variant, checked(task, binder.get()));
            }
        }
        CompiledKernel kernel = CompiledKernel.of(task, launch, target(), pipeline());
        if (kernel.program().textures().size() > target().textureLimit()) {
            kernel = CompiledKernel.of(task, launch, Target.MODEL, pipeline());
        }
        ArgumentBinder binder = checked(
                task,
                kernel.bind(task, launch)
                        .orElseThrow(() -> new ConcurrentModificationException(
                                "what task \"%s\" captured was changed while it was compiled".formatted(task))));
        variants.unloadUnused();
        Variant variant = new Variant(launch.family(), kernel, load(kernel.program()));
        counters.compilations.incrementAndGet();
        variants.use(variant);
        return new Linked(variant, binder);
    }

    /** Returns the binder if this device can launch its present arguments, and throws if not. */
    final ArgumentBinder checked(String task, ArgumentBinder binder) {
        if (binder.writesWhatItSamples()) {
            throw Step.writesWhatItSamples(task);
        }
        if (binder.writesReadOnly()) {
            throw Step.writesReadOnly(task);
        }
        for (View texture : binder.arguments().textures()) {
            requireFits(texture);
        }
        return binder;
    }
}
