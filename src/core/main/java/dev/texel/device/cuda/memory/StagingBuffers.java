package dev.texel.device.cuda.memory;

import static dev.texel.device.cuda.driver.CudaConstants.CUDA_SUCCESS;
import static dev.texel.device.cuda.driver.CudaConstants.CU_MEMHOSTALLOC_PORTABLE;

import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.spi.NativeLibrary;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Transfers large data that is not pinned. The driver would copy it through pinned memory on one thread, at a third of
 * the bus's speed. Here several threads fill or empty one pinned buffer while the GPU transfers the other.
 */
final class StagingBuffers {
    private static final long BUFFER_BYTES = 16 << 20;
    private static final long BYTES_PER_THREAD = 1 << 20;

    /** Below this, pinning the buffers takes longer than they save. */
    private static final long WORTHWHILE_BYTES = 4 * BUFFER_BYTES;

    private final CudaContext context;
    private long buffers;

    /** What fits one buffer: some of the device's bytes, and the same on the host. */
    private record Piece(PitchedMemory device, MemorySegment host) {}

    StagingBuffers(CudaContext context) {
        this.context = context;
    }

    /** Tells whether staging is possible and worthwhile. The first time that it is, this allocates the buffers. */
    boolean suits(PitchedMemory host, PitchedMemory device) {
        boolean divisible = device.isContiguous() || (device.hasEvenRows() && device.rowBytes() <= BUFFER_BYTES);
        return host.bytes() >= WORTHWHILE_BYTES && host.isContiguous() && divisible && hasBuffers();
    }

    private boolean hasBuffers() {
        if (buffers == 0
                && context.tryToMake(CudaFunction.MEM_HOST_ALLOC, 2 * BUFFER_BYTES, CU_MEMHOSTALLOC_PORTABLE, 0)
                        == CUDA_SUCCESS) {
            buffers = context.made();
        }
        return buffers != 0;
    }

    /** Transfers data that this {@link #suits}. The stream may still be reading the buffers afterwards. */
    void transfer(CopyDirection direction, MemorySegment host, PitchedMemory device) {
        List<Piece> pieces = pieces(host, device);
        if (direction == CopyDirection.UPLOAD) {
            for (int i = 0; i < pieces.size(); i++) {
                copy(pieces.get(i).host(), buffer(pieces, i));
                context.synchronize();
                queue(direction, pieces, i);
            }
            return;
        }
        queue(direction, pieces, 0);
        for (int i = 0; i < pieces.size(); i++) {
            context.synchronize();
            if (i + 1 < pieces.size()) {
                queue(direction, pieces, i + 1);
            }
            copy(buffer(pieces, i), pieces.get(i).host());
        }
    }

    private static List<Piece> pieces(MemorySegment host, PitchedMemory device) {
        long row = device.rowBytes();
        long step = device.isContiguous() ? BUFFER_BYTES : BUFFER_BYTES / row * row;
        List<Piece> pieces = new ArrayList<>();
        for (long done = 0; done < device.bytes(); done += step) {
            long bytes = Math.min(step, device.bytes() - done);
            PitchedMemory part =
                    device.isContiguous() ? device.bytes(done, bytes) : device.rows(0, done / row, bytes / row);
            pieces.add(new Piece(part, host.asSlice(done, bytes)));
        }
        return pieces;
    }

    private MemorySegment buffer(List<Piece> pieces, int number) {
        return NativeLibrary.borrow(
                buffers + number % 2 * BUFFER_BYTES, pieces.get(number).host().byteSize());
    }

    private void queue(CopyDirection direction, List<Piece> pieces, int number) {
        PitchedMemory device = pieces.get(number).device();
        direction.queue(context, device.packedAt(buffer(pieces, number).address()), device);
    }

    private static void copy(MemorySegment from, MemorySegment to) {
        LongStream.range(0, Math.ceilDiv(from.byteSize(), BYTES_PER_THREAD))
                .parallel()
                .forEach(share -> {
                    long start = share * BYTES_PER_THREAD;
                    MemorySegment.copy(from, start, to, start, Math.min(BYTES_PER_THREAD, from.byteSize() - start));
                });
    }

    void close() {
        if (buffers != 0) {
            context.call(CudaFunction.MEM_FREE_HOST, buffers);
        }
    }
}
