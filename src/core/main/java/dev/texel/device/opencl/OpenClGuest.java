package dev.texel.device.opencl;

import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * The {@code opencl} device as a guest of another runtime: in its context, in its queue and on its buffers. The guest
 * retains each handle for as long as it uses it, and leaves the last release to the owner.
 */
public final class OpenClGuest implements AutoCloseable {
    private final OpenClBackend backend;
    private final AtomicBoolean closed = new AtomicBoolean();

    /**
     * Takes a {@code cl_context} and one of its {@code cl_device_id}s.
     *
     * @param queue an in-order {@code cl_command_queue}, or 0 to have one made: each side must then finish its work
     *     before the other touches what they share
     */
    public OpenClGuest(long context, long device, long queue, DeviceSettings settings) {
        if (context == 0) {
            throw new IllegalArgumentException("the cl_context to adopt is null");
        }
        OpenClDriver driver = new OpenClDriver(settings);
        List<Hardware> known = driver.devices();
        int number = IntStream.range(0, known.size())
                .filter(candidate -> known.get(candidate).id.address() == device)
                .findFirst()
                .orElseThrow(() -> new DeviceException(
                        "the cl_device_id 0x%x is none of this machine's OpenCL devices".formatted(device)));
        backend = OpenClBackend.over(
                OpenClContext.adopt(known.get(number), context, queue), driver.name(number), settings);
    }

    public Backend backend() {
        return backend;
    }

    /**
     * Makes a part of the owner's buffer this device's copy of some memory, in the place of any other. What it holds is
     * taken as the newest contents, which the owner brings home itself. Adopting the same part again does nothing.
     *
     * @param buffer a {@code cl_mem}, in which the rows lie end to end
     * @param offset where they start, in bytes: a multiple of the size of an element, or of 8
     */
    public void adopt(Memory memory, long buffer, long offset) {
        int alignment = Math.min(memory.elementBytes(), Long.BYTES);
        if (offset < 0 || offset % alignment != 0) {
            throw new IllegalArgumentException(
                    "the offset %,d is not 0 or a positive multiple of %d".formatted(offset, alignment));
        }
        Optional<OpenClCopy> earlier = copyOf(memory);
        if (earlier.filter(copy -> copy.buffer().address() == buffer && copy.offset() == offset)
                .isEmpty()) {
            backend.locked(backend.borrow(memory, buffer, offset)::markWritten);
            memory.residency().markScratch();
            earlier.ifPresent(memory.residency()::evict);
        }
    }

    /** Announces that the owner has changed an adopted buffer, or has queued work that will. */
    public void markChanged(Memory memory) {
        OpenClCopy copy =
                copyOf(memory).orElseThrow(() -> new IllegalArgumentException("this memory has not been adopted"));
        backend.locked(copy::markWritten);
    }

    private Optional<OpenClCopy> copyOf(Memory memory) {
        if (closed.get()) {
            throw new IllegalStateException("the device " + backend.info().name() + " is closed");
        }
        return Optional.ofNullable(backend.existingCopyOf(memory));
    }

    /** Waits for the queue, and throws the first failure of a step that this thread ran. */
    public void finish() {
        backend.finish();
    }

    /** Waits for the queue, frees what this device made, and lets go of what it adopted. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            backend.close();
        }
    }
}
