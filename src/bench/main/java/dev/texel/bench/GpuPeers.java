package dev.texel.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The peers in CUDA C++ and in Python, whose sources are in the folders {@code cuda} and {@code python}. */
record GpuPeers(Path sources, Path scratch, String only) {
    /**
     * Compiles the peers in parallel, and returns what runs each. A peer whose tools are missing says so and gives no
     * figures.
     */
    List<Supplier<List<Figure>>> prepare() {
        List<CompletableFuture<Supplier<List<Figure>>>> peers = new ArrayList<>();
        if (ExternalPrograms.isOnPath("nvcc")) {
            peers.add(compile("textures"));
            peers.add(compile("npp", "-lnppig", "-lnppidei", "-lnppc"));
            peers.add(compile("algebra", "-lcusparse", "-lcublas"));
            peers.add(compile("host"));
        } else {
            System.err.println("The CUDA peers are left out: nvcc is not on the PATH.");
        }
        List<String> python =
                List.of("python3", sources.resolve("python/peers.py").toString(), only);
        peers.add(CompletableFuture.completedFuture(() -> Figure.printedBy(python)));
        return peers.stream().map(CompletableFuture::join).toList();
    }

    private CompletableFuture<Supplier<List<Figure>>> compile(String name, String... libraries) {
        String program = scratch.resolve(name).toString();
        List<String> command = new ArrayList<>(List.of("nvcc", "-O3", "-arch=native", "-std=c++17", "-o", program));
        command.add(sources.resolve("cuda/" + name + ".cu").toString());
        command.addAll(List.of(libraries));
        CompletableFuture<List<String>> built = CompletableFuture.supplyAsync(() -> ExternalPrograms.run(command));
        return built.handle((_, _) -> () -> {
            built.join();
            return Figure.printedBy(List.of(program, only));
        });
    }
}
