package dev.texel.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * The peers in CUDA C++ and in Python, whose sources are in the folders {@code cuda} and {@code python}. Each takes the
 * names of the wanted works as its arguments.
 */
record GpuPeers(Path sources, Path scratch, List<String> works, Optional<Path> astra) {
    private static final List<Build> BUILDS = List.of(
            Build.of("textures"),
            Build.of("npp", "-lnppig", "-lnppidei", "-lnppc"),
            Build.of("algebra", "-lcusparse", "-lcublas"),
            Build.of("host"),
            Build.of("kernels", "--use_fast_math"),
            Build.of("bilateral", "-DNAME=\"cuda\""),
            Build.of("bilateral", "-DNAME=\"cuda-fast-maths\"", "--use_fast_math"),
            Build.of("operations"));

    private record Build(String source, List<String> options) {
        static Build of(String name, String... options) {
            return new Build("cuda/" + name + ".cu", List.of(options));
        }
    }

    /** A program that may still be compiling, and the command that runs it. */
    record Peer(String name, CompletableFuture<?> compiled, List<String> command) {
        List<Figure> run() {
            compiled.join();
            return Figure.printedBy(command);
        }
    }

    /** Returns the peers that do any of the works. They compile in parallel, in the background. */
    List<Peer> startCompiling() {
        List<Peer> peers = new ArrayList<>();
        if (ExternalPrograms.isOnPath("nvcc")) {
            Stream.concat(BUILDS.stream(), astraBuild().stream())
                    .filter(build -> namesAWork(build.source()))
                    .forEach(build -> peers.add(compile(build, "peer" + peers.size())));
        } else {
            System.err.println("The CUDA peers are left out: nvcc is not on the PATH.");
        }
        String python = "python/peers.py";
        if (namesAWork(python)) {
            List<String> command = withWorks("python3", sources.resolve(python).toString());
            peers.add(new Peer(python, CompletableFuture.completedFuture(python), command));
        }
        return peers;
    }

    private Optional<Build> astraBuild() {
        if (astra.isEmpty() && namesAWork(Build.of("astra").source())) {
            System.err.println("ASTRA is left out: say where it is installed, with --astra.");
        }
        return astra.map(Path::toAbsolutePath)
                .map(folder -> Build.of(
                        "astra",
                        "-DASTRA_CUDA",
                        "-I" + folder.resolve("include"),
                        "-L" + folder.resolve("lib"),
                        "-Xlinker=-rpath=" + folder.resolve("lib"),
                        "-lastra"));
    }

    private boolean namesAWork(String source) {
        try {
            String text = Files.readString(sources.resolve(source));
            return works.stream().anyMatch(work -> text.contains('"' + work + '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Peer compile(Build build, String name) {
        String program = scratch.resolve(name).toString();
        List<String> command = new ArrayList<>(List.of("nvcc", "-O3", "-arch=native", "-std=c++17", "-o", program));
        command.add(sources.resolve(build.source()).toString());
        command.addAll(build.options());
        return new Peer(
                build.source(), CompletableFuture.supplyAsync(() -> ExternalPrograms.run(command)), withWorks(program));
    }

    private List<String> withWorks(String... command) {
        return Stream.concat(Stream.of(command), works.stream()).toList();
    }
}
