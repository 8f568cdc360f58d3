package dev.texel.cli;

import dev.texel.device.Availability;
import dev.texel.device.Device;
import picocli.CommandLine.Command;

@Command(
        name = "devices",
        header = "Lists the devices with their limits, and says why one is missing.",
        footer = "  texel devices")
final class DevicesCommand extends Subcommand {
    @Override
    void run(Terminal terminal) {
        for (Availability device : Device.list()) {
            String summary = switch (device) {
                case Availability.Present present ->
                    "%s%n%-10s %s".formatted(present.description(), "", present.limits());
                case Availability.Missing missing -> "missing: " + missing.reason();
            };
            terminal.say("%-10s %s".formatted(device.name(), summary));
        }
    }
}
