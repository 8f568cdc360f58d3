package dev.texel.device.cuda.launch;

import static dev.texel.device.cuda.driver.CudaConstants.CU_STREAM_NON_BLOCKING;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.texel.compiler.ir.Site;
import dev.texel.device.DeviceException;
import dev.texel.device.cuda.driver.Cuda;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.memory.CopyDirection;
import dev.texel.device.spi.FailureLog;
import dev.texel.device.spi.NativeLibrary;
import dev.texel.device.spi.Teardown;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * Where kernels report failures: the {@link FailureLog}'s records, and after them those of captured launches. A CUDA
 * graph may replay a launch at any time, so a captured launch keeps its record until the device closes.
 */
public final class FailureRecords {
    private static final int FOR_REPLAYS = 1024;
    private static final long RECORD_BYTES = FailureLog.RECORD.byteSize();
    private static final long BYTES = (FailureLog.RECORDS + FOR_REPLAYS) * RECORD_BYTES;

    private final CudaContext context;
    private final long address;

    /** A copy into pinned memory can be queued behind a kernel, so that one wait serves for both. */
    private final MemorySegment pinned;

    private final List<Replayed> replayed = new ArrayList<>();

    private record Replayed(String task, List<Site> sites) {}

    public FailureRecords(CudaContext context) {
        this.context = context;
        this.address = context.make(CudaFunction.MEM_ALLOC, BYTES, 0, 0);
        this.pinned = NativeLibrary.borrow(context.make(CudaFunction.MEM_HOST_ALLOC, BYTES, 0, 0), BYTES);
        clear(0, FailureLog.RECORDS + FOR_REPLAYS);
    }

    long address(int record) {
        return address + record * RECORD_BYTES;
    }

    /** Returns the address of the record that is reserved for this task's captured launches. */
    long forReplays(String task, List<Site> sites) {
        Replayed launch = new Replayed(task, sites);
        if (!replayed.contains(launch)) {
            if (replayed.size() == FOR_REPLAYS) {
                throw new DeviceException(
                        "CUDA graphs on one stream can hold %d tasks that can fail, and \"%s\" is one more"
                                .formatted(FOR_REPLAYS, task));
            }
            replayed.add(launch);
        }
        return address(FailureLog.RECORDS + replayed.indexOf(launch));
    }

    /** Waits for the stream, and copies records from one on. */
    public void read(int first, MemorySegment host) {
        context.requireNotCapturing("read results");
        CopyDirection.DOWNLOAD.queue(context, pinned.address(), address(first), host.byteSize());
        context.synchronize();
        MemorySegment.copy(pinned, 0, host, 0, host.byteSize());
    }

    public void clear(int first, int count) {
        context.call(CudaFunction.MEMSET_ASYNC, address(first), 0, count * RECORD_BYTES, context.stream());
    }

    /**
     * Sets an int among the records to 1, through a stream of its own. It is a copy, since a fill might need a
     * multiprocessor, and an endless kernel may hold them all. Any thread may call this.
     */
    public void raiseFlag(long offset) {
        long stream = Cuda.result(out -> context.call(CudaFunction.STREAM_CREATE, out, CU_STREAM_NON_BLOCKING, 0, 0));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment one = arena.allocateFrom(JAVA_INT, 1);
            context.call(
                    CudaFunction.MEMCPY_HOST_TO_DEVICE_ASYNC, address + offset, one.address(), one.byteSize(), stream);
            context.call(CudaFunction.STREAM_SYNCHRONIZE, stream);
        } finally {
            context.call(CudaFunction.STREAM_DESTROY, stream);
        }
    }

    /** Throws the first failure of a captured launch since the last call. */
    public void reportReplays() {
        if (replayed.isEmpty()) {
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment records = arena.allocate(FailureLog.RECORD, replayed.size());
            read(FailureLog.RECORDS, records);
            for (int i = 0; i < replayed.size(); i++) {
                Replayed launch = replayed.get(i);
                var failure = FailureLog.read(records, i, launch.task(), launch.sites());
                if (failure != null) {
                    clear(FailureLog.RECORDS, replayed.size());
                    throw failure;
                }
            }
        }
    }

    public void close() {
        Teardown teardown = new Teardown();
        teardown.attempt(() -> context.call(CudaFunction.MEM_FREE, address));
        teardown.attempt(() -> context.call(CudaFunction.MEM_FREE_HOST, pinned.address()));
        teardown.finish();
    }
}
