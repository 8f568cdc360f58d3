package dev.texel.device.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.Pipeline;
import dev.texel.compiler.Target;
import dev.texel.compiler.ir.Program;
import dev.texel.data.Ints;
import dev.texel.device.Availability;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A device keeps a bounded number of programs, and never takes one from a step. */
class VariantsTest {
    private static final int MOST_LOADED = Variants.MOST_OF_ONE_KERNEL + Variants.EVICTIONS_PER_COLLECTION + 2;

    private final Ints out = Ints.allocate(1);
    private final Counting device = new Counting();

    private static final class Counting extends CompilingBackend {
        int loaded;

        @Override
        public Availability.Present info() {
            return new Availability.Present("counting", "counts its programs", HostLimits.MODEL);
        }

        @Override
        protected Target target() {
            return Target.MODEL;
        }

        @Override
        protected Pipeline pipeline() {
            return Pipeline.CPU;
        }

        @Override
        protected Executable load(Program program) {
            loaded++;
            return new Executable() {
                private boolean unloaded;

                @Override
                public String source(Arguments arguments) {
                    return program.toString();
                }

                @Override
                public Runnable launcher(String task, Arguments arguments) {
                    return () -> assertThat(unloaded).as("unloaded").isFalse();
                }

                @Override
                public void unload() {
                    assertThat(unloaded).as("unloaded").isFalse();
                    unloaded = true;
                    loaded--;
                }
            };
        }
    }

    @Test
    void evictedVariantsAreUnloadedUnlessAStepHasThem() {
        Step kept = forLength(0);

        for (int length = 1; length < MOST_LOADED + 20; length++) {
            forLength(length).run();
            assertThat(device.loaded).isLessThanOrEqualTo(MOST_LOADED);
        }

        long before = compilations();
        kept.run();
        assertThat(compilations()).isEqualTo(before);
    }

    @Test
    void theLeastRecentlyUsedIsEvicted() {
        for (int length = 1; length <= Variants.MOST_OF_ONE_KERNEL; length++) {
            forLength(0);
            forLength(length);
        }
        long before = compilations();

        forLength(0);
        assertThat(compilations()).isEqualTo(before);
        forLength(1);
        assertThat(compilations()).isEqualTo(before + 1);
    }

    private long compilations() {
        return device.counters().compilations.get();
    }

    private Step forLength(int length) {
        List<Integer> list = Collections.nCopies(length, 1);
        return device.prepare(
                "size", Launch.of(Task.fill(out, _ -> list.size())).getFirst());
    }
}
