package dev.texel.device.spi;

import dev.texel.device.DeviceException;
import dev.texel.kernel.KernelRefusedException;
import dev.texel.texture.unit.View;
import java.util.Optional;

/**
 * Prepares launches as the GPU that the model was measured on does, to learn what it would refuse. It runs nothing. It
 * compiles each kernel, and so sees every texture, even one that no index of this run reads.
 */
public final class ModelGpu extends DryRun implements TextureLimit.Table {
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
    public String deviceName() {
        return info().name();
    }

    @Override
    public int valueOf(TextureLimit limit) {
        return limit.modelled();
    }

    @Override
    protected void requireFits(View texture) {
        TextureLimit.require(texture, this);
    }
}
