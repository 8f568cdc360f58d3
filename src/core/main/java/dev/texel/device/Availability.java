package dev.texel.device;

/**
 * Whether a device can be opened on this machine.
 *
 * {@snippet :
 * for (Availability device : Device.list()) {
 *     if (device instanceof Availability.Missing missing) {
 *         System.out.println(missing.name() + ": " + missing.reason());
 *     }
 * }
 * }
 */
public sealed interface Availability {
    /** Returns the name that {@link Device#open(String)} takes. */
    String name();

    /**
     * A device that is there.
     *
     * @param name such as {@code cuda} or {@code opencl:1}
     * @param description the hardware, the driver, and whatever it lacks
     * @param limits what it can hold
     */
    record Present(String name, String description, Limits limits) implements Availability {}

    /**
     * A kind of device that is not there.
     *
     * @param name such as {@code cuda}
     * @param reason why not, in one line
     */
    record Missing(String name, String reason) implements Availability {}
}
