package dev.texel.device.guest;

import dev.texel.data.Format;
import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.Memory;
import dev.texel.device.spi.GuestDevice;
import dev.texel.device.spi.Step;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Task;
import dev.texel.kernel.launch.Launch;
import org.jspecify.annotations.Nullable;

/**
 * The memory that stands for a view on one device, and adopts the owner's buffer there. The texture unit has no texel
 * of three channels, so such a view has two parts: the numbers that both runtimes share, and a copy padded to four.
 */
final class ForeignProxy {
    private final GuestDevice guest;
    private final ViewLayout layout;
    private final Memory shared;
    private final Memory memory;
    private GuestSession.@Nullable BufferOffset adopted;
    private boolean isPadded;
    private @Nullable Step padding;
    private @Nullable Step unpadding;

    ForeignProxy(GuestDevice guest, ViewLayout layout) {
        ElementRange whole = layout.whole();
        this.guest = guest;
        this.layout = layout;
        this.memory = new Memory(layout.format(), whole.width(), whole.height(), whole.depth(), null);
        this.shared = layout.unpadded()
                ? new Memory(new Format(layout.format().component(), 1), 3 * whole.elements(), 1, 1, null)
                : memory;
        memory.residency().markScratch();
    }

    /** Returns what launches use in the place of the view. */
    Memory memory() {
        return memory;
    }

    /** Follows the owner, who may have moved its buffer or changed what that holds. */
    void follow(GuestSession.BufferOffset location, boolean changed) {
        boolean moved = !location.equals(adopted);
        if (shared.bytes() > 0 && (moved || changed)) {
            isPadded = false;
            if (moved) {
                guest.adopt(shared, location.buffer(), location.offset() + layout.offset());
                adopted = location;
            } else {
                guest.markChanged(shared);
            }
        }
    }

    /** Fills the padded copy, if there is one and it is stale. */
    void refreshPadding(String task) {
        if (!isPadded) {
            pad(task);
            isPadded = true;
        }
    }

    /** Fills the padded copy, if there is one. */
    void pad(String task) {
        if (layout.unpadded()) {
            if (padding == null) {
                padding = prepare(task, this::padPixel);
            }
            padding.run();
        }
    }

    /** Copies the padded copy back, if there is one. */
    void unpad(String task) {
        if (layout.unpadded()) {
            if (unpadding == null) {
                unpadding = prepare(task, this::unpadPixel);
            }
            unpadding.run();
        }
    }

    private Step prepare(String name, Kernel.Each3D pixel) {
        int width = (int) memory.width();
        Task task = memory.depth() == 1
                ? Task.forEach(width, memory.height(), (x, y) -> pixel.run(x, y, 0))
                : Task.forEach(width, memory.height(), memory.depth(), pixel);
        return guest.backend().prepare(name, Launch.of(task).getFirst());
    }

    private void padPixel(int x, int y, int z) {
        long first = 3 * memory.element(x, y, z);
        for (int channel = 0; channel < 4; channel++) {
            put(memory, x, y, z, channel, channel < 3 ? get(shared, first + channel, 0, 0, 0) : 0);
        }
    }

    private void unpadPixel(int x, int y, int z) {
        long first = 3 * memory.element(x, y, z);
        for (int channel = 0; channel < 3; channel++) {
            put(shared, first + channel, 0, 0, 0, get(memory, x, y, z, channel));
        }
    }

    private long get(Memory from, long x, int y, int z, int channel) {
        int bytes = shared.elementBytes();
        return bytes == Long.BYTES ? from.getLong(x, y, z, channel) : from.getChannel(x, y, z, channel, bytes);
    }

    private void put(Memory to, long x, int y, int z, int channel, long bits) {
        switch (shared.elementBytes()) {
            case Byte.BYTES -> to.putByte(x, y, z, channel, (int) bits);
            case Short.BYTES -> to.putShort(x, y, z, channel, (int) bits);
            case Integer.BYTES -> to.putInt(x, y, z, channel, (int) bits);
            default -> to.putLong(x, y, z, channel, bits);
        }
    }
}
