package dev.texel.examples.tornado;

import dev.texel.device.DeviceException;
import dev.texel.io.BadFileException;
import dev.texel.tornado.GraphVerification;
import dev.texel.tornado.TextureTaskGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;

/** Runs one job. The script {@code tornado-run} starts this through the {@code tornado} command. */
public final class Main {
    private static final int FAILED = 1;
    private static final int MISUSED = 2;

    private Main() {}

    /** Takes {@code JOB [--verify] [IN OUT]}. */
    public static void main(String[] args) throws TornadoExecutionPlanException {
        List<String> words = new ArrayList<>(List.of(args));
        boolean verify = words.remove("--verify");
        Optional<Job> job = Stream.of(Job.values())
                .filter(it -> words.indexOf(it.id()) == 0)
                .findFirst();
        if (job.isEmpty() || (words.size() != 1 && words.size() != 3)) {
            System.err.printf("""
                    usage: tornado-run JOB [--config NAME] [--verify] [--print-kernel] [IN OUT]
                           tornado-run PROGRAM.java [--config NAME] [--print-kernel] [ARGUMENT...]
                           tornado-run test|bench [--config NAME] [OPTION...]
                    JOB is one of %s
                    """, Stream.of(Job.values()).map(Job::id).collect(Collectors.joining(", ")));
            System.exit(MISUSED);
        }
        try {
            boolean files = words.size() == 3;
            Job.Work work =
                    job.orElseThrow().work(files ? Pictures.read(Path.of(words.get(1))) : Pictures.rings(640, 480, 1));
            if (!run(job.orElseThrow(), work, verify)) {
                System.exit(FAILED);
            }
            if (files) {
                Pictures.write(work.output(), Path.of(words.get(2)));
            }
        } catch (BadFileException | DeviceException e) {
            System.err.println("tornado-run: " + e.getMessage());
            System.exit(FAILED);
        }
    }

    private static boolean run(Job job, Job.Work work, boolean verify) throws TornadoExecutionPlanException {
        TextureTaskGraph graph = job.graph(work);
        var device = TornadoExecutionPlan.DEFAULT_DEVICE;
        System.out.printf(
                "%s on %s, %s%n",
                job.id(),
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
