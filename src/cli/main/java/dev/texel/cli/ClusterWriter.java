package dev.texel.cli;

import dev.texel.data.Source;
import dev.texel.device.DeviceGroup;
import dev.texel.device.Filtering;
import dev.texel.io.Images;
import dev.texel.ops.ValueRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/** Hands a command's results to a cluster. What the command computes beforehand is left to this process's CPU. */
final class ClusterWriter implements ResultWriter {
    private final Cluster cluster;
    private final List<String> args;
    private @Nullable ImageCommand command;
    private OptionalLong memory = OptionalLong.empty();

    ClusterWriter(Cluster cluster, List<String> args) {
        this.cluster = cluster;
        this.args = args;
    }

    @Override
    public void admit(Subcommand given, ParseResult parsed) {
        if (!(given instanceof ImageCommand image) || given instanceof DiffCommand) {
            throw new UsageException("%s does not run on a cluster: run it with texel itself"
                    .formatted(parsed.commandSpec().name()));
        }
        UsageException.require(
                !(given instanceof ReconstructCommand scan) || scan.method == ReconstructCommand.Method.FBP,
                "an iterative method runs on one device: use --method fbp, or run it with texel itself");
        UsageException.require(!image.debug.printKernel, "--print-kernel does not work on a cluster");
        try {
            cluster.checkDevice(image.device.name);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--device: " + e.getMessage());
        }
        command = image;
        memory = parsed.hasMatchedOption("--memory") ? OptionalLong.of(image.memory) : OptionalLong.empty();
    }

    @Override
    public DeviceGroup open(DeviceOptions choice, Terminal terminal) {
        return DeviceGroup.open("cpu");
    }

    @Override
    public List<ValueRange> measure(Source numbers, Pass pass) throws IOException {
        Images.checkWritable(pass.file(), pass.options());
        return cluster.measure(order(pass, Replay.Stop.MEASURING), numbers.header());
    }

    @Override
    public Written write(Source result, Pass pass) throws IOException {
        Cluster.Outcome outcome = cluster.write(order(pass, Replay.Stop.WRITING), result, pass.file(), pass.options());
        return new Written(outcome.header(), outcome.remark());
    }

    private Cluster.Order order(Pass pass, Replay.Stop stop) {
        if (!Images.isStore(pass.file())) {
            throw new CommandFailedException(
                    "a cluster writes only Zarr, not %s: end the name with .ome.zarr, or for a folder give --format ome.zarr"
                            .formatted(pass.file()));
        }
        ImageCommand image = Objects.requireNonNull(command);
        return new Cluster.Order(
                new Replay(args, Path.of("").toAbsolutePath(), pass.inputs(), pass.file(), stop),
                image.device.name,
                image.device.exact ? Filtering.EXACT : Filtering.REPRODUCIBLE,
                memory,
                image.debug.verify,
                pass.progress(),
                pass.terminal()::warn);
    }
}
