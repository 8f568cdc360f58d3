package dev.texel.device;

import dev.texel.device.cpu.CpuDriver;
import dev.texel.device.cuda.CudaDriver;
import dev.texel.device.opencl.OpenClDriver;
import dev.texel.device.reference.ReferenceDriver;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.Driver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds devices, by name or by speed. */
final class Discovery {
    private static final Pattern NAME = Pattern.compile("([a-z]+)(?::(\\d{1,6}))?");

    /** The fastest first. */
    private final List<Driver> drivers;

    Discovery(DeviceSettings settings) {
        this(List.of(
                new CudaDriver(settings), new OpenClDriver(settings), new CpuDriver(settings), new ReferenceDriver()));
    }

    Discovery(List<Driver> drivers) {
        this.drivers = drivers;
    }

    Device open(String name) {
        if (name.equals("auto")) {
            return best();
        }
        Matcher parts = NAME.matcher(name);
        for (Driver driver : drivers) {
            if (parts.matches() && parts.group(1).equals(driver.kind())) {
                var number =
                        parts.group(2) == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(parts.group(2)));
                return open(driver, number, name);
            }
        }
        String kinds = drivers.stream().map(Driver::kind).collect(Collectors.joining(", "));
        throw new IllegalArgumentException("no device is named \"%s\": use auto, %s".formatted(name, kinds));
    }

    private static Device open(Driver driver, OptionalInt number, String name) {
        try {
            int count = driver.count();
            if (number.orElse(0) >= count) {
                throw new DeviceException("this machine has %d of that kind, numbered from 0".formatted(count));
            }
            return new Device(
                    driver.open(number.orElseGet(() -> driver.preferred().orElse(0))), List.of());
        } catch (DeviceException e) {
            throw new DeviceException(name + " is not available: " + e.getMessage(), e);
        }
    }

    private Device best() {
        List<Availability.Missing> passedOver = new ArrayList<>();
        for (Driver driver : drivers) {
            try {
                int number = driver.preferred().orElseThrow(() -> new DeviceException("it has no GPU"));
                return new Device(driver.open(number), passedOver);
            } catch (DeviceException e) {
                passedOver.add(missing(driver, e));
            }
        }
        throw new DeviceException("no device works: " + passedOver);
    }

    /** Returns the names of every GPU and the CPU. Of the platforms that offer a vendor's GPUs, only the first counts. */
    List<String> all() {
        Map<Integer, String> platforms = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (Driver driver : drivers) {
            for (Driver.Card card : cardsOf(driver)) {
                if (platforms
                        .computeIfAbsent(card.vendor(), _ -> card.platform())
                        .equals(card.platform())) {
                    names.add(driver.kind() + ":" + card.number());
                }
            }
        }
        names.add("cpu");
        return names;
    }

    private static List<Driver.Card> cardsOf(Driver driver) {
        try {
            return driver.cards();
        } catch (DeviceException _) {
            return List.of();
        }
    }

    List<Availability> list() {
        List<Availability> all = new ArrayList<>();
        for (Driver driver : drivers) {
            try {
                all.addAll(driver.list());
            } catch (DeviceException e) {
                all.add(missing(driver, e));
            }
        }
        return List.copyOf(all);
    }

    private static Availability.Missing missing(Driver driver, DeviceException cause) {
        return new Availability.Missing(driver.kind(), String.valueOf(cause.getMessage()));
    }
}
