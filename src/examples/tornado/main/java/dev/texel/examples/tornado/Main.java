package dev.texel.examples.tornado;

import dev.texel.device.DeviceException;
import dev.texel.io.BadFileException;
import dev.texel.tornado.GraphVerification;
import dev.texel.tornado.TextureTaskGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;

/** Runs one job, or all. The script {@code tornado-run} starts this through the {@code tornado} command. */
public final class Main {
    private static final int FAILED = 1;
    private static final int MISUSED = 2;

    private Main() {}

    /** Takes {@code JOB [--verify] [IN OUT]}, or {@code all [--verify]}. */
    public static void main(String[] args) throws TornadoExecutionPlanException {
        List<String> words = new ArrayList<>(List.of(args));
        boolean verify = words.remove("--verify");
        boolean files = words.size() == 3;
        List<JobName> names = Stream.of(JobName.values())
                .filter(name -> words.equals(List.of("all")) || words.indexOf(name.id()) == 0)
                .toList();
        if (names.isEmpty() || (words.size() != 1 && !files)) {
            System.err.printf("""
                    usage: tornado-run JOB [--config NAME] [--verify] [--print-kernel] [IN OUT]
                           tornado-run all [--config NAME] [--verify]
                           tornado-run PROGRAM.java [--config NAME] [--print-kernel] [ARGUMENT...]
                           tornado-run test|bench [--config NAME] [OPTION...]
                    JOB is one of %s
                    """, Stream.of(JobName.values()).map(JobName::id).collect(Collectors.joining(", ")));
            System.exit(MISUSED);
        }
        boolean passed = true;
        try {
            for (JobName name : names) {
                Job job = name.on(files ? Pictures.read(Path.of(words.get(1))) : Pictures.rings(640, 480, 1));
                passed &= run(name, job.graph(), verify);
                if (passed && files) {
                    Pictures.write(job.result(), Path.of(words.get(2)));
                }
            }
        } catch (BadFileException | DeviceException e) {
            System.err.println("tornado-run: " + e.getMessage());
            passed = false;
        }
        if (!passed) {
            System.exit(FAILED);
        }
    }

    private static boolean run(JobName name, TextureTaskGraph graph, boolean verify)
            throws TornadoExecutionPlanException {
        var device = TornadoExecutionPlan.DEFAULT_DEVICE;
        System.out.printf(
                "%s on %s, %s%n",
                name.id(),
                device.getTornadoVMBackend(),
                device.getPhysicalDevice().getDeviceName());
        if (verify) {
            GraphVerification verification = graph.verify();
            System.out.println(verification);
            return verification.isWithinBound();
        }
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        }
        return true;
    }
}
