package dev.texel.bench;

import dev.texel.bench.TrialEntry.Setting;
import dev.texel.device.Availability;
import dev.texel.device.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The program behind {@code scripts/bench}. */
@Command(name = "bench", description = "Times Texel and its peers, checks Texel's output, and prints the ratios.")
public final class Bench implements Callable<Integer> {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this.")
    boolean help;

    @Option(names = "--quick", description = "Take fewer and shorter measurements.")
    boolean quick;

    @Option(
            names = "--only",
            paramLabel = "WORK",
            split = ",",
            description = "Run this work, or else those with a word that starts so, such as kernel-, op- or ct-.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--device",
            paramLabel = "cuda|opencl|cpu",
            split = ",",
            defaultValue = "cuda,cpu",
            description = "Run only this device's works. The default is ${DEFAULT-VALUE}.")
    List<String> devices = new ArrayList<>();

    @Option(names = "--no-peers", description = "Leave out the peers that are programs of their own.")
    boolean noPeers;

    @Option(
            names = "--astra",
            paramLabel = "FOLDER",
            description = "Time the ASTRA Toolbox whose include and lib are there.")
    @Nullable
    Path astra;

    @Option(names = "--no-verify", description = "Do not check a GPU's outputs against the JVM, which downloads them.")
    boolean noVerify;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write " + Figure.HEADER + " there.")
    @Nullable
    Path csv;

    @Option(names = "--chart", paramLabel = "FILE", description = "Draw the ratios there, as SVG.")
    @Nullable
    Path chart;

    @Option(names = "--peers", hidden = true, required = true)
    Path peers;

    @Option(names = "--command", hidden = true, required = true)
    Path command;

    @Option(names = "--scratch", hidden = true, required = true)
    Path scratch;

    private final List<Figure> figures = new ArrayList<>();
    private boolean failed;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        List<TrialEntry> entries = TrialCatalogue.entries().stream()
                .filter(entry -> isWanted(entry.work(), entry.setting().device))
                .toList();
        List<WholeCommand.Job> jobs = WholeCommand.JOBS.stream()
                .filter(job -> isWanted(job.work(), job.device()))
                .toList();
        if (entries.isEmpty() && jobs.isEmpty()) {
            System.err.println("Nothing matches. The works are: " + String.join(", ", works()));
            return 2;
        }
        // A launch shape that an earlier run had tuned would flatter a kernel's second run.
        System.setProperty("texel.cache", scratch.resolve("cache").toString());
        System.getProperties().putIfAbsent("texel.cuda.tuning", "eager");
        runOnGpu(on("cuda", entries));
        runOnGpu(on("opencl", entries));
        runOnCpu(on("cpu", entries));
        for (WholeCommand.Job job : jobs) {
            if (isPresent(job.device())) {
                attempt(job.work(), () -> job.measurement().run(new WholeCommand(command, peers, scratch), job.work()));
            }
        }
        report(new Report(figures));
        return failed || figures.isEmpty() ? 1 : 0;
    }

    private static List<String> works() {
        return Stream.concat(
                        TrialCatalogue.entries().stream().map(TrialEntry::work),
                        WholeCommand.JOBS.stream().map(WholeCommand.Job::work))
                .distinct()
                .toList();
    }

    private boolean isWanted(String work, String device) {
        return devices.contains(device)
                && (only.isEmpty()
                        || only.stream()
                                .anyMatch(text -> works().contains(text)
                                        ? work.equals(text)
                                        : ("-" + work).contains("-" + text)));
    }

    private static List<TrialEntry> on(String device, List<TrialEntry> entries) {
        return entries.stream()
                .filter(entry -> entry.setting().device.equals(device))
                .toList();
    }

    private static boolean isPresent(String device) {
        for (Availability found : Device.list()) {
            if (found instanceof Availability.Missing(var name, var reason) && name.equals(device)) {
                System.err.println("The works on " + device + " are left out: " + reason);
                return false;
            }
        }
        return true;
    }

    private void runOnGpu(List<TrialEntry> entries) {
        if (entries.isEmpty() || !isPresent(entries.getFirst().setting().device)) {
            return;
        }
        String device = entries.getFirst().setting().device;
        List<String> works = entries.stream().map(TrialEntry::work).distinct().toList();
        List<GpuPeers.Peer> compiling = noPeers || !device.equals("cuda")
                ? List.of()
                : new GpuPeers(peers, scratch, works, Optional.ofNullable(astra)).startCompiling();
        try (GpuTrials trials = new GpuTrials(device, quick, !noVerify)) {
            for (TrialEntry entry : entries) {
                attempt(entry.name(), () -> entry.setting().isTimedByGpu() ? trials.run(entry) : runInJmh(entry));
            }
            compiling.forEach(peer -> attempt(peer.name(), peer::run));
        }
    }

    private void runOnCpu(List<TrialEntry> entries) {
        entries.forEach(entry -> attempt(entry.name(), () -> runInJmh(entry)));
        if (!entries.isEmpty() && !noPeers && ExternalPrograms.isOnPath("python3")) {
            List<String> python = new ArrayList<>(
                    List.of("python3", peers.resolve("python/opencv.py").toString()));
            entries.forEach(entry -> python.add(entry.work()));
            attempt("Python's OpenCV", () -> Figure.printedBy(python));
        }
    }

    private List<Figure> runInJmh(TrialEntry entry) throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds(quick || entry.setting() == Setting.GPU_HOST ? 200 : 1000);
        var options = new OptionsBuilder()
                .include(TrialBenchmark.class.getName())
                .param("entry", entry.name())
                .forks(1)
                .jvmArgsAppend(entry.setting().jvmOptions())
                .warmupIterations(quick ? 1 : 2)
                .warmupTime(iteration)
                .measurementIterations(quick ? 3 : 5)
                .measurementTime(iteration)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        double median = Figure.median(new Runner(options.build())
                .runSingle().getAggregatedResult().getIterationResults().stream()
                        .flatMap(result -> result.getRawSecondaryResults().get("medianMs").stream())
                        .mapToDouble(result -> result.getScore())
                        .toArray());
        return List.of(new Figure(entry.work(), entry.implementation(), median));
    }

    /** One failure does not stop the rest, and the exit status reports it. */
    private void attempt(String what, Callable<List<Figure>> measurement) {
        long start = System.nanoTime();
        try {
            List<Figure> measured = measurement.call();
            System.err.printf(Locale.ROOT, "# %s took %.1f s%n", what, (System.nanoTime() - start) / 1e9);
            measured.forEach(figure -> System.err.println(figure.toCsv()));
            figures.addAll(measured);
        } catch (Exception e) {
            failed = true;
            Throwable cause = e.getCause() == null ? e : e.getCause();
            System.err.println(
                    what + " failed: " + (cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause));
        }
    }

    private void report(Report report) throws IOException {
        System.out.print(report.table());
        for (String mismatch : report.mismatches()) {
            failed = true;
            System.err.println("A peer's output differs. " + mismatch);
        }
        if (csv != null) {
            Files.write(
                    csv,
                    Stream.concat(Stream.of(Figure.HEADER), figures.stream().map(Figure::toCsv))
                            .toList());
        }
        if (chart != null) {
            Files.writeString(chart, Chart.of(report));
        }
    }
}
