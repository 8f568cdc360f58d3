package dev.texel.device.spi;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.CompiledKernel;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.launch.Launch;
import dev.texel.texture.unit.View;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A launch on a {@link CompilingBackend}. It switches to another variant of its kernel when a captured value that was
 * compiled in as a constant changes.
 */
final class CompiledStep implements Step {
    private final CompilingBackend backend;
    private final String task;
    private final Launch launch;
    private CompilingBackend.Linked linked;
    private Runnable launcher;

    CompiledStep(CompilingBackend backend, String task, Launch launch) {
        this.backend = backend;
        this.task = task;
        this.launch = launch;
        this.linked = link();
        this.launcher = launcher(linked);
    }

    @Override
    public String task() {
        return task;
    }

    @Override
    public Launch launch() {
        return launch;
    }

    @Override
    public void run() {
        if (!arguments().isEmpty()) {
            launcher.run();
        }
        backend.counters().launches.incrementAndGet();
    }

    @Override
    public Description inspect() {
        Arguments arguments = arguments();
        CompiledKernel kernel = linked.variant().kernel();
        Executable executable = linked.variant().executable();
        List<Memory> written = IntStream.range(0, arguments.memories().length)
                .filter(slot -> kernel.program().memories().get(slot).written())
                .mapToObj(slot -> arguments.memories()[slot])
                .toList();
        List<Memory> inputs = Stream.concat(
                        IntStream.range(0, arguments.memories().length)
                                .filter(slot -> !arguments.overwrites(slot))
                                .mapToObj(slot -> arguments.memories()[slot]),
                        Stream.of(arguments.textures())
                                .flatMap(texture ->
                                        IntStream.range(0, texture.levelCount()).mapToObj(texture::level)))
                .toList();
        List<View> inexact = Stream.of(arguments.textures())
                .filter(texture -> !backend.isExact(texture))
                .toList();
        return new Description(inputs, written, inexact, kernel.replacedMaths(), () -> executable.source(arguments));
    }

    /** Returns the arguments as the captures have them now. */
    private Arguments arguments() {
        if (linked.binder().refresh()) {
            return backend.checked(task, linked.binder()).arguments();
        }
        CompilingBackend.Linked other = link();
        launcher = launcher(other);
        linked = other;
        return other.binder().arguments();
    }

    private CompilingBackend.Linked link() {
        return backend.counters().timeCompilation(() -> backend.link(task, launch));
    }

    private Runnable launcher(CompilingBackend.Linked to) {
        return to.variant().executable().launcher(task, to.binder().arguments());
    }
}
