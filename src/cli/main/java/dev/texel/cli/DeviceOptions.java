package dev.texel.cli;

import dev.texel.device.Device;
import dev.texel.device.DeviceGroup;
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
            description = "${COMPLETION-CANDIDATES}; cuda:N or opencl:N picks one of several. "
                    + "The name 'all', or a list such as cuda:0,cuda:1, shares the work on images. Default: auto.")
    String name = "auto";

    @Option(
            names = "--exact",
            order = 51,
            description = "Filter with the model of NVIDIA's texture unit, not with the GPU's own.")
    boolean exact;

    boolean isNamed() {
        return !name.equals("auto");
    }

    /** Tells whether the name may stand for more than one device. */
    boolean isList() {
        return name.equals("all") || name.contains(",");
    }

    /** Throws {@link UsageException} for a list. */
    void requireOne() {
        UsageException.require(!isList(), "this command runs on one device, so --device cannot be " + name);
    }

    /** Opens the devices, and says which they are and why no faster one could be used. */
    DeviceGroup open(Terminal terminal) {
        DeviceGroup group =
                UsageException.check(() -> DeviceGroup.open(name, exact ? Filtering.EXACT : Filtering.NATIVE));
        for (Device device : group.devices()) {
            terminal.say("device: " + device);
            device.passedOver().forEach(faster -> terminal.say("  not " + faster.name() + ": " + faster.reason()));
        }
        return group;
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("auto", "all", "cuda", "opencl", "cpu", "reference").iterator();
        }
    }
}
