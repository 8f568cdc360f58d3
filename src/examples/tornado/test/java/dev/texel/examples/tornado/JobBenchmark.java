package dev.texel.examples.tornado;

import static uk.ac.manchester.tornado.api.enums.DataTransferMode.EVERY_EXECUTION;
import static uk.ac.manchester.tornado.api.enums.DataTransferMode.FIRST_EXECUTION;

import dev.texel.tornado.TextureTaskGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;

/**
 * Times one {@code execute()} of each job beside its stock kernels, with the result left on the device. {@code
 * tornado-run bench [--side N] [TRIAL...]} runs it.
 */
public final class JobBenchmark {
    private static final int SIDE = 4096;
    private static final int ROTATION_SIDE = 8192;
    private static final int WARM_UP_SIDE = 256;

    /** What happens to the first input between executions. */
    private enum Input {
        /** Nothing. */
        RESIDENT,
        /** A task of TornadoVM's writes one pixel: the cheapest change, after which any copy is made again. */
        REWRITTEN,
        /** It comes from the host. This takes so long that it is timed only on request. */
        UPLOADED
    }

    private record JobTrial(String name, Function<ImageFloat, Job> maker, int side, Input input) {}

    private JobBenchmark() {}

    private static List<JobTrial> trials() {
        List<JobTrial> trials = new ArrayList<>(List.of(
                new JobTrial("rotate-rewritten", RotateJob::of, ROTATION_SIDE, Input.REWRITTEN),
                new JobTrial("rotate-uploaded", RotateJob::of, ROTATION_SIDE, Input.UPLOADED),
                new JobTrial("ray-cast", JobBenchmark::rayCastAlone, SIDE, Input.RESIDENT)));
        for (JobName name : JobName.values()) {
            trials.add(
                    new JobTrial(name.id(), name::on, name == JobName.ROTATE ? ROTATION_SIDE : SIDE, Input.RESIDENT));
        }
        return trials;
    }

    /** Takes the names of trials, after {@code --side N} for pictures of another side, which is a multiple of 256. */
    public static void main(String[] args) throws TornadoExecutionPlanException {
        boolean sized = args.length >= 2 && args[0].equals("--side") && args[1].matches("[1-9]\\d{2,4}");
        int side = sized ? Integer.parseInt(args[1]) : 0;
        List<String> asked = List.of(args).subList(sized ? 2 : 0, args.length);
        List<String> names = trials().stream().map(JobTrial::name).toList();
        if (!names.containsAll(asked) || side % 256 != 0) {
            System.err.printf("""
                    usage: tornado-run bench [--config NAME] [--side N] [TRIAL...]
                    N is a multiple of 256, and TRIAL is one of %s
                    """, String.join(", ", names));
            System.exit(2);
        }
        System.getProperties().putIfAbsent("texel.cuda.tuning", "eager");
        var device = TornadoExecutionPlan.DEFAULT_DEVICE;
        System.out.printf(
                "%s, %s%n",
                device.getTornadoVMBackend(), device.getPhysicalDevice().getDeviceName());
        System.out.printf(
                "%-17s %5s %10s %10s %6s  %s%n", "trial", "side", "Texel us", "stock us", "ratio", "stock's grids");
        withPlans(trials().getFirst(), WARM_UP_SIDE, (texel, stock) -> Race.warmUp(texel, stock.plan));
        boolean allTimed = true;
        for (JobTrial trial : chosen(asked)) {
            allTimed &= time(trial, sized ? side : trial.side());
        }
        System.exit(allTimed ? 0 : 1);
    }

    private static List<JobTrial> chosen(List<String> asked) {
        return asked.isEmpty()
                ? trials().stream()
                        .filter(trial -> trial.input() != Input.UPLOADED)
                        .toList()
                : asked.stream()
                        .flatMap(name ->
                                trials().stream().filter(trial -> trial.name().equals(name)))
                        .toList();
    }

    /** Prints a trial's line, and tells whether it ran. */
    private static boolean time(JobTrial trial, int side) {
        try {
            withPlans(trial, side, (texel, stock) -> {
                var grids = stock.tune().stream().distinct().toList();
                Race race = Race.between(texel, stock.plan);
                System.out.printf(
                        "%-17s %5d %10.1f %10.1f %6.2f  %s%n",
                        trial.name(), side, race.texel(), race.stock(), race.stock() / race.texel(), grids);
            });
            return true;
        } catch (TornadoExecutionPlanException | RuntimeException e) {
            System.out.printf("%-17s %5d failed: %s%n", trial.name(), side, e);
            return false;
        }
    }

    private static void withPlans(JobTrial trial, int side, BiConsumer<TornadoExecutionPlan, StockPlan> use)
            throws TornadoExecutionPlanException {
        Job job = trial.maker().apply(Pictures.rings(side, side, 1));
        int mode = trial.input() == Input.UPLOADED ? EVERY_EXECUTION : FIRST_EXECUTION;
        Object[] inputs = job.inputs().toArray();
        TextureTaskGraph texelGraph = new TextureTaskGraph(Job.GRAPH).transferToDevice(mode, inputs);
        TaskGraph stockGraph = new TaskGraph(Job.GRAPH).transferToDevice(mode, StockGraph.inputs(job));
        if (trial.input() == Input.REWRITTEN) {
            texelGraph.task("rewrite", JobBenchmark::rewrite, (ImageFloat) inputs[0]);
            stockGraph.task("rewrite", JobBenchmark::rewrite, (ImageFloat) inputs[0]);
        }
        job.addTo(texelGraph).persistOnDevice(job.output());
        var shapes = new StockGraph(stockGraph, job).shapes;
        StockPlan stockPlan = new StockPlan(stockGraph.persistOnDevice(job.output()), shapes);

        try (TornadoExecutionPlan texel = new TornadoExecutionPlan(texelGraph.snapshot());
                TornadoExecutionPlan _ = stockPlan.plan) {
            use.accept(texel, stockPlan);
        }
    }

    static void rewrite(ImageFloat image) {
        image.set(0, 1 - image.get(0));
    }

    /** Returns fusion's ray cast, of a volume into which the frames have been integrated. */
    private static Job rayCastAlone(ImageFloat picture) {
        FusionJob fusion = FusionJob.of(picture);
        TextureTaskGraph graph =
                fusion.graph().transferToHost(EVERY_EXECUTION, fusion.rayCast().volume());
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            plan.execute();
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException(e);
        }
        return fusion.rayCast();
    }
}
