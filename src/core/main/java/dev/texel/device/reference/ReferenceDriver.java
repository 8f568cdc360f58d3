package dev.texel.device.reference;

import dev.texel.data.memory.HostDevice;
import dev.texel.device.Availability;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.Cancellation;
import dev.texel.device.spi.Counters;
import dev.texel.device.spi.Driver;
import dev.texel.device.spi.DryRun;
import dev.texel.device.spi.HostLimits;
import dev.texel.device.spi.Step;
import dev.texel.kernel.launch.Launch;
import java.util.List;
import java.util.Set;

/**
 * The {@code reference} device: a kernel's own bytecode on the JVM's threads. Its results owe nothing to the compiler,
 * which it asks only whether to refuse a kernel, so that what runs here runs on every device.
 */
public final class ReferenceDriver implements Driver {
    @Override
    public String kind() {
        return "reference";
    }

    @Override
    public List<Availability.Present> list() {
        String threads = Runtime.getRuntime().availableProcessors() + " threads";
        return List.of(new Availability.Present(kind(), "the kernels' own bytecode, " + threads, HostLimits.MODEL));
    }

    @Override
    public Backend open(int number) {
        return new Reference(list().getFirst(), new Counters(), new Cancellation(), new HostDevice(), new DryRun());
    }

    private record Reference(
            Availability.Present info, Counters counters, Cancellation cancellation, HostDevice device, DryRun compiler)
            implements Backend {
        @Override
        public Step prepare(String task, Launch launch) {
            return new Direct(task, launch, compiler.prepare(task, launch), this);
        }

        @Override
        public void close() {
            device.close();
        }
    }

    private record Direct(String task, Launch launch, Step dryRun, Reference backend) implements Step {
        @Override
        public void run() {
            dryRun.run();
            backend.counters.launches.incrementAndGet();
            ReferenceLaunch.inPlace(task, launch, backend.cancellation)
                    .on(backend.device)
                    .run(launch.space().count(), position -> position);
        }

        @Override
        public Description inspect() {
            return new Description(
                    dryRun.inspect().inputs(),
                    List.of(),
                    List.of(),
                    Set.of(),
                    () -> "// The reference device runs the kernel's own bytecode.\n");
        }
    }
}
