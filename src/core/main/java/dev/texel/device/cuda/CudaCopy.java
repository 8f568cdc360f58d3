package dev.texel.device.cuda;

import static dev.texel.compiler.ptx.PtxPrinter.WIDEST_STORE;
import static dev.texel.device.cuda.Constants.CU_MEMHOSTREGISTER_PORTABLE;

import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Region;
import dev.texel.device.spi.DeviceCopy;
import dev.texel.device.spi.Teardown;
import java.lang.foreign.MemorySegment;

/** An image or buffer in the GPU's linear memory. Its rows are aligned so that the texture unit can read it in place. */
final class CudaCopy extends DeviceCopy {
    /** Pinning costs about as much as two moves that are not pinned. */
    private static final int MOVES_BEFORE_PINNING = 2;

    private static final long SMALLEST_PINNED = 1 << 20;

    private final CudaBackend backend;
    private final CudaContext context;
    private final PitchedMemory region;

    /** The size of the allocation; 0 if that is someone else's. */
    private final long ownedBytes;

    /** The owner of wrapped memory may free it unannounced, and the driver would go on using the pages that it pinned. */
    private final boolean pinnable;

    private long largeMoves;
    private long pinnedAddress;

    private CudaCopy(CudaBackend backend, Memory memory, PitchedMemory region, long ownedBytes) {
        super(backend, memory);
        this.backend = backend;
        this.context = backend.context;
        this.region = region;
        this.ownedBytes = ownedBytes;
        this.pinnable = !memory.residency().isWrapped();
    }

    static CudaCopy allocate(CudaBackend backend, Memory memory) {
        int alignment = backend.context.gpu.get(Attribute.TEXTURE_PITCH_ALIGNMENT);
        long rows = PitchedMemory.of(0, memory.whole(), memory.elementBytes(), alignment)
                        .slicePitch()
                * memory.depth();
        long bytes = Math.max(rows, memory.elementBytes());
        long address = backend.allocator.allocate(bytes);
        CudaCopy copy = new CudaCopy(
                backend, memory, PitchedMemory.of(address, memory.whole(), memory.elementBytes(), alignment), bytes);
        if (rows == 0) {
            // A texture over nothing is one over a single zero.
            copy.clear();
        }
        return copy;
    }

    /** Takes memory that someone else allocated, and whose rows lie end to end. */
    static CudaCopy foreign(CudaBackend backend, Memory memory, long address) {
        return new CudaCopy(backend, memory, PitchedMemory.of(address, memory.whole(), memory.elementBytes(), 1), 0);
    }

    PitchedMemory region() {
        return region;
    }

    /** Returns the most bytes that one store can take, if it is aligned to as many within its row. */
    int widestStore() {
        long pitch = region.rows() * region.slices() > 1 ? region.pitch() : 0;
        return (int) Long.lowestOneBit(region.address() | pitch | WIDEST_STORE);
    }

    @Override
    protected void copyIn(MemorySegment host, Region part) {
        move(Direction.UP, host, part);
    }

    @Override
    protected void copyOut(MemorySegment host) {
        move(Direction.DOWN, host, whole());
    }

    private void move(Direction direction, MemorySegment host, Region part) {
        context.requireNotCapturing("move data to or from the host");
        if (!host.scope().isAlive()) {
            throw new IllegalStateException("the arena of this wrapped memory is closed");
        }
        PitchedMemory here =
                PitchedMemory.of(host.address(), whole(), elementBytes(), 1).part(part, elementBytes());
        PitchedMemory there = region.part(part, elementBytes());
        if (pinnable
                && here.bytes() >= Math.max(SMALLEST_PINNED, host.byteSize() / 4)
                && largeMoves++ == MOVES_BEFORE_PINNING) {
            pin(host);
        }
        try {
            if (pinnedAddress == 0 && backend.staging.serves(here, there)) {
                backend.staging.move(direction, host.asSlice(here.address() - host.address(), here.bytes()), there);
            } else {
                direction.queue(context, here, there);
            }
        } finally {
            context.synchronize();
        }
    }

    /** The system may refuse, or another device may have pinned it already. Moves are then only slower. */
    private void pin(MemorySegment host) {
        if (context.succeeds(
                CudaFunction.MEM_HOST_REGISTER, host.address(), host.byteSize(), CU_MEMHOSTREGISTER_PORTABLE)) {
            pinnedAddress = host.address();
        }
    }

    @Override
    protected void clear() {
        context.call(
                CudaFunction.MEMSET_ASYNC,
                region.address(),
                0,
                ownedBytes > 0 ? ownedBytes : region.bytes(),
                context.stream());
    }

    @Override
    protected void free() {
        backend.whenIdle(() -> {
            Teardown teardown = new Teardown();
            teardown.attempt(() -> backend.textures.forget(this));
            if (pinnedAddress != 0) {
                teardown.attempt(() -> context.call(CudaFunction.MEM_HOST_UNREGISTER, pinnedAddress));
            }
            if (ownedBytes > 0) {
                teardown.attempt(() -> backend.allocator.free(ownedBytes, CudaFunction.MEM_FREE, region.address()));
            }
            teardown.finish();
        });
    }
}
