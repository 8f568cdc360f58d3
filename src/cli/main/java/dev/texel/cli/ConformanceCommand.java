package dev.texel.cli;

import dev.texel.conformance.Recording;
import dev.texel.conformance.Tally;
import dev.texel.device.Device;
import dev.texel.device.DeviceGroup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "conformance",
        header = "Checks whether a device's texture fetches give the bits that an NVIDIA H200 gave.",
        footer = {"  texel conformance", "  texel conformance --device opencl --exact vectors/*.txt.gz"})
final class ConformanceCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "Recorded vectors, gzipped or not. Default: a built-in set.")
    List<Path> files = new ArrayList<>();

    @Mixin
    DeviceOptions choice = new DeviceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        choice.requireOne();
        List<Recording> recordings = new ArrayList<>();
        for (Path file : files) {
            recordings.add(Recording.read(file));
        }
        if (recordings.isEmpty()) {
            recordings.add(Recording.builtIn());
        }
        Tally total = Tally.NONE;
        try (DeviceGroup one = choice.open(terminal)) {
            Device device = one.devices().getFirst();
            for (Recording recording : recordings) {
                Tally tally = recording.replay(device);
                tally.examples().forEach(terminal::say);
                if (recordings.size() > 1) {
                    terminal.say("%s: %d of %d differ".formatted(recording.name(), tally.wrong(), tally.probes()));
                }
                total = total.plus(tally);
            }
        }
        if (total.wrong() > 0) {
            terminal.fail("", new CommandFailedException("this device does not give the recorded bits"));
        }
        terminal.say(total.toString());
    }
}
