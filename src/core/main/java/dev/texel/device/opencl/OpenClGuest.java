package dev.texel.device.opencl;

import dev.texel.data.memory.Memory;
import dev.texel.device.DeviceException;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import dev.texel.device.spi.GuestDevice;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * The {@code opencl} device as a guest of another runtime, with a queue of its own in that runtime's context. It
 * retains each handle for as long as it uses it, and leaves the last release to the owner.
 */
public final class OpenClGuest implements GuestDevice {
    private final OpenClBackend backend;
    private final Runnable waitForOwner;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Takes a {@code cl_context}, one of its {@code cl_device_id}s, and what waits for the owner's queue. */
    public OpenClGuest(long context, long device, DeviceSettings settings, Runnable waitForOwner) {
        this.waitForOwner = waitForOwner;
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
        backend = OpenClBackend.over(OpenClContext.adopt(known.get(number), context), driver.name(number), settings);
    }

    @Override
    public Backend backend() {
        return backend;
    }

    @Override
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

    @Override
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

    @Override
    public void enter() {
        waitForOwner.run();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            backend.close();
        }
    }
}
