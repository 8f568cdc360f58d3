package dev.texel.cli;

import dev.texel.device.Device;
import dev.texel.device.Filtering;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that choose a device. */
final class DeviceOptions {
    @Option(
            names = "--device",
            paramLabel = "NAME",
            order = 50,
            completionCandidates = Names.class,
            description = "${COMPLETION-CANDIDATES}; cuda:N or opencl:N picks one of several. Default: auto.")
    String name = "auto";

    @Option(
            names = "--exact",
            order = 51,
            description = "Filter with the model of NVIDIA's texture unit, not with the GPU's own.")
    boolean exact;

    boolean isNamed() {
        return !name.equals("auto");
    }

    /** Opens the device, and says which it is and why no faster one could be used. */
    Device open(Terminal terminal) {
        Device device = UsageException.check(() -> Device.open(name, exact ? Filtering.EXACT : Filtering.NATIVE));
        terminal.say("device: " + device);
        device.passedOver().forEach(faster -> terminal.say("  not " + faster.name() + ": " + faster.reason()));
        return device;
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("auto", "cuda", "opencl", "cpu", "reference").iterator();
        }
    }
}
