package dev.texel.device.guest;

import dev.texel.compiler.ArgumentBinder;
import dev.texel.compiler.Arguments;
import dev.texel.compiler.CompiledKernel;
import dev.texel.compiler.Pipeline;
import dev.texel.data.memory.Memory;
import dev.texel.device.Device;
import dev.texel.device.spi.Step;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A task over another runtime's objects, and what it does to each, which that runtime must know beforehand. */
public final class GuestTask {
    final String name;
    final Supplier<Task> maker;

    /** The objects whose padded copies it uses, which must be filled before it runs. */
    final Set<Object> usesPadded;

    /** The objects whose padded copies it writes, which must be copied back after it. */
    final Set<Object> writesPadded;

    private final Set<Object> objects;
    private final Set<Object> written;

    private GuestTask(String name, Supplier<Task> maker, ProxyScope proxies, Set<Memory> used, Set<Memory> writes) {
        this.name = name;
        this.maker = maker;
        objects = select(proxies, _ -> true);
        usesPadded = select(proxies, proxy -> used.stream().anyMatch(proxy::hasPadded));
        writesPadded = select(proxies, proxy -> writes.stream().anyMatch(proxy::hasPadded));
        written = select(proxies, proxy -> writes.contains(proxy.shared()));
        if (written.stream().anyMatch(usesPadded::contains)) {
            throw Step.writesWhatItSamples(name);
        }
        written.addAll(writesPadded);
    }

    /**
     * Compiles a task, with no device, to learn what it reads and writes; or refuses it.
     *
     * @param maker makes the task anew for each {@link ProxyScope}
     */
    public static GuestTask of(String name, Supplier<Task> maker, Function<Object, ForeignData> describer) {
        ProxyScope proxies = new ProxyScope(describer.andThen(ForeignProxy::blank));
        Set<Memory> used = new HashSet<>();
        Set<Memory> writes = new HashSet<>();
        proxies.run(() -> Launch.of(maker.get()).forEach(launch -> findAccesses(name, launch, used, writes)));
        return new GuestTask(name, maker, proxies, used, writes);
    }

    private static void findAccesses(String name, Launch launch, Set<Memory> used, Set<Memory> writes) {
        // The program is never run, and every pipeline leaves the same memories and textures in it.
        CompiledKernel kernel = CompiledKernel.of(name, launch, (_, _) -> true, Pipeline.CPU);
        ArgumentBinder binding = kernel.bind(name, launch).orElseThrow();
        if (binding.writesWhatItSamples()) {
            throw Step.writesWhatItSamples(name);
        }
        Arguments arguments = binding.arguments();
        Stream.of(arguments.textures()).forEach(texture -> used.add(texture.level(0)));
        for (int slot = 0; slot < arguments.memories().length; slot++) {
            used.add(arguments.memories()[slot]);
            if (kernel.program().memories().get(slot).written()) {
                writes.add(arguments.memories()[slot]);
            }
        }
    }

    private static Set<Object> select(ProxyScope proxies, Predicate<ForeignProxy> test) {
        Set<Object> found = new LinkedHashSet<>(proxies.made().keySet());
        found.removeIf(object -> !test.test(proxies.of(object)));
        return found;
    }

    /** Returns every object that it uses. */
    public Set<Object> objects() {
        return objects;
    }

    public Set<Object> written() {
        return written;
    }

    /** Runs the task's own bytecode on the host's memory. */
    public void runOnJvm(Function<Object, ForeignData> describer) {
        ProxyScope proxies = new ProxyScope(describer.andThen(ForeignProxy::onHost));
        List<Task> tasks = new ArrayList<>();
        usesPadded.forEach(object -> tasks.add(proxies.of(object).pad()));
        tasks.add(proxies.get(maker).named(name));
        writesPadded.forEach(object -> tasks.add(proxies.of(object).unpad()));
        try (Device reference = Device.open("reference")) {
            reference.run(tasks.toArray(Task[]::new));
        }
    }
}
