package dev.texel.device.spi;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Program;
import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.texture.unit.View;
import java.util.Optional;

/**
 * Prepares launches as the GPU that the model was measured on does, to learn what it would refuse. It runs nothing. It
 * compiles each kernel, and so sees every texture, even one that no index of this run reads.
 */
public final class ModelGpu extends CompilingBackend implements TextureLimit.Table {
    private static final Availability.Present INFO = new Availability.Present("cuda", "the model", HostLimits.MODEL);

    private record Listing(Program program) implements Executable {
        @Override
        public String source(Arguments arguments) {
            return program.toString();
        }

        @Override
        public Runnable launcher(String task, Arguments arguments) {
            return () -> {};
        }
    }

    /** Returns why the GPU would not run a step with the values that its captures have now, if it would not. */
    public Optional<String> refusal(Step step) {
        try {
            prepare(step.task(), step.launch());
            return Optional.empty();
        } catch (DeviceException | KernelRefusedException refused) {
            return Optional.of("A GPU would refuse task \"%s\": %s".formatted(step.task(), refused.getMessage()));
        }
    }

    @Override
    public Availability.Present info() {
        return INFO;
    }

    @Override
    public String deviceName() {
        return INFO.name();
    }

    @Override
    public int valueOf(TextureLimit limit) {
        return limit.modelled();
    }

    @Override
    protected Target target() {
        return (_, _) -> true;
    }

    @Override
    protected Pipeline pipeline() {
        return Pipeline.CUDA;
    }

    @Override
    protected Executable load(Program program) {
        return new Listing(program);
    }

    @Override
    protected void requireFits(View texture) {
        TextureLimit.require(texture, this);
    }
}
