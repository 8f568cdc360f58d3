package dev.texel.device.opencl;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.data.memory.ElementRange;
import dev.texel.device.spi.DeviceLoss;
import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** Puts commands in a queue, for one thread at a time. Those that a launch needs allocate nothing. */
final class Commands {
    private static final MethodHandle SET_ARGUMENT = NativeLibrary.caller(OpenClFunction.SET_KERNEL_ARG.type());
    private static final MethodHandle LAUNCH = NativeLibrary.caller(OpenClFunction.ENQUEUE_ND_RANGE_KERNEL.type());
    private static final MethodHandle COPY = NativeLibrary.caller(OpenClFunction.ENQUEUE_COPY_BUFFER.type());
    private static final MethodHandle COPY_TO_IMAGE =
            NativeLibrary.caller(OpenClFunction.ENQUEUE_COPY_BUFFER_TO_IMAGE.type());
    private static final MethodHandle READ_OR_WRITE = NativeLibrary.caller(OpenClFunction.ENQUEUE_WRITE_BUFFER.type());
    private static final MethodHandle FLUSH_OR_FINISH = NativeLibrary.caller(OpenClFunction.FLUSH.type());

    /** NVIDIA's driver hangs on a fill of 2 GiB, so the rest of a larger buffer is copied from its start. */
    private static final long LARGEST_FILL = 1 << 28;

    /** Some drivers let a queue grow until the host's memory is full. */
    private static final int MOST_LAUNCHES_IN_FLIGHT = 4096;

    final OpenClStopwatch stopwatch;
    final DeviceLoss loss = new DeviceLoss();
    private final Api api;
    private final MemorySegment queue;
    private final MemorySegment zeros = triple();
    private final MemorySegment first = triple();
    private final MemorySegment second = triple();
    private int inFlight;

    Commands(OpenClContext context) {
        this.api = context.api();
        this.queue = context.queue();
        this.stopwatch = new OpenClStopwatch(context.hardware());
    }

    private static MemorySegment triple() {
        return Arena.ofAuto().allocate(JAVA_LONG, 3);
    }

    private static MemorySegment holding(MemorySegment triple, long x, long y, long z) {
        triple.setAtIndex(JAVA_LONG, 0, x);
        triple.setAtIndex(JAVA_LONG, 1, y);
        triple.setAtIndex(JAVA_LONG, 2, z);
        return triple;
    }

    /** Sets a kernel's argument to a handle, or to a number of 4 or 8 bytes. */
    void setArgument(MemorySegment kernel, int index, long bytes, long bits) {
        if (bytes == Integer.BYTES) {
            first.set(JAVA_INT, 0, (int) bits);
        } else {
            first.set(JAVA_LONG, 0, bits);
        }
        OpenClFunction call = OpenClFunction.SET_KERNEL_ARG;
        try {
            Api.check(call, (int) SET_ARGUMENT.invokeExact(address(call), kernel, index, bytes, first));
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    void launch(MemorySegment kernel, long[] size, long[] group) {
        OpenClFunction call = OpenClFunction.ENQUEUE_ND_RANGE_KERNEL;
        MemorySegment global = holding(first, size[0], size[1], size[2]);
        MemorySegment local = holding(second, group[0], group[1], group[2]);
        try {
            enqueued(call, (int) LAUNCH.invokeExact(
                    address(call), queue, kernel, 3, NULL, global, local, 0, NULL, stopwatch.event()));
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
        if (++inFlight < MOST_LAUNCHES_IN_FLIGHT) {
            onQueue(OpenClFunction.FLUSH);
        } else {
            finish();
        }
    }

    void finish() {
        inFlight = 0;
        onQueue(OpenClFunction.FINISH);
    }

    private void onQueue(OpenClFunction call) {
        try {
            Api.check(call, unlessLost(call, (int) FLUSH_OR_FINISH.invokeExact(address(call), queue)));
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    /** Blocks until the bytes have arrived. The methods that write block too. */
    void read(MemorySegment buffer, long offset, MemorySegment host) {
        transfer(OpenClFunction.ENQUEUE_READ_BUFFER, buffer, offset, host);
    }

    void write(MemorySegment buffer, long offset, MemorySegment host) {
        transfer(OpenClFunction.ENQUEUE_WRITE_BUFFER, buffer, offset, host);
    }

    private void transfer(OpenClFunction call, MemorySegment buffer, long offset, MemorySegment host) {
        try {
            enqueued(call, (int) READ_OR_WRITE.invokeExact(
                    address(call), queue, buffer, Cl.TRUE, offset, host.byteSize(), host, 0, NULL, stopwatch.event()));
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    /** Writes rows of bytes that have the same pitches on both sides. Only the region's extent is used. */
    void writeRows(
            MemorySegment buffer, long offset, MemorySegment host, ElementRange bytes, long rowPitch, long slicePitch) {
        MemorySegment origin = holding(first, offset % rowPitch, offset % slicePitch / rowPitch, offset / slicePitch);
        MemorySegment region = holding(second, bytes.width(), bytes.height(), bytes.depth());
        OpenClFunction call = OpenClFunction.ENQUEUE_WRITE_BUFFER_RECT;
        enqueued(
                call,
                attempt(
                        call,
                        queue,
                        buffer,
                        Cl.TRUE,
                        origin,
                        zeros,
                        region,
                        rowPitch,
                        slicePitch,
                        rowPitch,
                        slicePitch,
                        host,
                        0,
                        NULL,
                        stopwatch.event()));
    }

    void copy(MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
        OpenClFunction call = OpenClFunction.ENQUEUE_COPY_BUFFER;
        try {
            enqueued(call, (int) COPY.invokeExact(
                    address(call), queue, from, to, fromOffset, toOffset, bytes, 0, NULL, stopwatch.event()));
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    /** Returns the status, since this may be the first use of the image, and so where its allocation fails. */
    int tryCopyToImage(MemorySegment buffer, long offset, MemorySegment image, ElementRange texels) {
        OpenClFunction call = OpenClFunction.ENQUEUE_COPY_BUFFER_TO_IMAGE;
        MemorySegment region = holding(first, texels.width(), texels.height(), texels.depth());
        try {
            return noted(call, (int) COPY_TO_IMAGE.invokeExact(
                    address(call), queue, buffer, image, offset, zeros, region, 0, NULL, stopwatch.event()));
        } catch (Throwable e) {
            throw NativeLibrary.unchecked(e);
        }
    }

    void zero(MemorySegment buffer, long offset, long bytes) {
        Api.check(OpenClFunction.ENQUEUE_FILL_BUFFER, tryZero(buffer, offset, Math.min(bytes, LARGEST_FILL)));
        for (long done = LARGEST_FILL; done < bytes; done += LARGEST_FILL) {
            copy(buffer, offset, buffer, offset + done, Math.min(bytes - done, LARGEST_FILL));
        }
    }

    /** Returns the status of one fill. */
    int tryZero(MemorySegment buffer, long offset, long bytes) {
        long pattern = Long.lowestOneBit(offset | bytes | Integer.BYTES);
        OpenClFunction call = OpenClFunction.ENQUEUE_FILL_BUFFER;
        return noted(call, attempt(call, queue, buffer, zeros, pattern, offset, bytes, 0, NULL, stopwatch.event()));
    }

    private void enqueued(OpenClFunction call, int status) {
        Api.check(call, noted(call, status));
    }

    private int noted(OpenClFunction call, int status) {
        if (status == 0) {
            stopwatch.noteCommand();
        }
        return unlessLost(call, status);
    }

    private MemorySegment address(OpenClFunction call) {
        loss.requireUsable();
        return api.address(call);
    }

    private int attempt(OpenClFunction call, Object... arguments) {
        loss.requireUsable();
        return api.attempt(call, arguments);
    }

    /**
     * Returns a status, or throws if the device is lost. A command that is only queued may fail with the same codes for
     * want of room, so the queue is then asked whether it still works.
     */
    private int unlessLost(OpenClFunction call, int status) {
        if (!OpenClStatus.mayMeanLoss(status)) {
            return status;
        }
        boolean waited = call == OpenClFunction.FINISH || call == OpenClFunction.ENQUEUE_READ_BUFFER;
        if (waited || OpenClStatus.mayMeanLoss(api.attempt(OpenClFunction.FINISH, queue))) {
            throw loss.note(
                    "the OpenCL device",
                    "a kernel crashed, or ran too long and was stopped by the watchdog of a display",
                    call.symbol + " failed with " + OpenClStatus.describe(status));
        }
        return status;
    }
}
