package dev.texel.device.spi;

import dev.texel.device.Availability;
import dev.texel.device.DeviceException;
import java.util.List;
import java.util.OptionalInt;

/**
 * One kind of device, under the {@link DeviceSettings} that it was made with. Making a driver loads and checks nothing;
 * its methods throw a {@link DeviceException} with a one-line cause if the kind is missing, old or broken.
 */
public interface Driver {
    /** Returns the name of the kind, such as {@code cuda}. */
    String kind();

    /** Returns its devices, of which there is at least one, in the order of their numbers. */
    List<Availability.Present> list();

    /** Returns how many devices {@link #list()} would give, without putting any of them to work. */
    default int count() {
        return list().size();
    }

    /** Returns the number of the device that {@code auto} may take, if one is worth it. */
    default OptionalInt preferred() {
        return OptionalInt.of(0);
    }

    /**
     * A GPU that can be opened.
     *
     * @param vendor its maker's PCI number
     * @param platform the software that drives it. Another may offer the same GPU
     */
    record Card(int number, int vendor, String platform) {}

    /** Returns the devices that are GPUs. */
    default List<Card> cards() {
        return List.of();
    }

    Backend open(int number);
}
