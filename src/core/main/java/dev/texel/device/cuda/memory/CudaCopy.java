package dev.texel.device.cuda.memory;

import static dev.texel.compiler.ptx.PtxPrinter.WIDEST_STORE;
import static dev.texel.device.cuda.driver.CudaConstants.CU_MEMHOSTREGISTER_PORTABLE;

import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Region;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.spi.DeviceCopy;
import dev.texel.device.spi.Teardown;
import java.lang.foreign.MemorySegment;

/** An image or buffer in the GPU's linear memory. Its rows are aligned so that the texture unit can read it in place. */
public final class CudaCopy extends DeviceCopy {
    /** Pinning costs about as much as two moves that are not pinned. */
    private static final int MOVES_BEFORE_PINNING = 2;

    private static final long SMALLEST_PINNED = 1 << 20;

    private final CudaMemory owner;
    private final CudaContext context;
    private final PitchedMemory pitched;

    /** The size of the allocation; 0 if that is someone else's. */
    private final long ownedBytes;

    /** The owner of wrapped memory may free it unannounced, and the driver would go on using the pages that it pinned. */
    private final boolean pinnable;

    private long largeMoves;
    private long pinnedAddress;

    CudaCopy(CudaMemory owner, Memory memory, PitchedMemory pitched, long ownedBytes) {
        super(owner.device, memory);
        this.owner = owner;
        this.context = owner.allocator.context();
        this.pitched = pitched;
        this.ownedBytes = ownedBytes;
        this.pinnable = !memory.residency().isWrapped();
    }

    public PitchedMemory pitched() {
        return pitched;
    }

    /** Returns the most bytes that one store can take, if it is aligned to as many within its row. */
    public int widestStore() {
        long pitch = pitched.rows() * pitched.slices() > 1 ? pitched.pitch() : 0;
        return (int) Long.lowestOneBit(pitched.address() | pitch | WIDEST_STORE);
    }

    @Override
    protected void copyIn(MemorySegment host, Region part) {
        move(CopyDirection.UPLOAD, host, part);
    }

    @Override
    protected void copyOut(MemorySegment host) {
        move(CopyDirection.DOWNLOAD, host, whole());
    }

    private void move(CopyDirection direction, MemorySegment host, Region part) {
        context.requireNotCapturing("move data to or from the host");
        if (!host.scope().isAlive()) {
            throw new IllegalStateException("the arena of this wrapped memory is closed");
        }
        PitchedMemory here =
                PitchedMemory.of(host.address(), whole(), elementBytes(), 1).part(part, elementBytes());
        PitchedMemory there = pitched.part(part, elementBytes());
        if (pinnable
                && here.bytes() >= Math.max(SMALLEST_PINNED, host.byteSize() / 4)
                && largeMoves++ == MOVES_BEFORE_PINNING) {
            pin(host);
        }
        try {
            if (pinnedAddress == 0 && owner.staging.serves(here, there)) {
                owner.staging.move(direction, host.asSlice(here.address() - host.address(), here.bytes()), there);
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
                pitched.address(),
                0,
                ownedBytes > 0 ? ownedBytes : pitched.bytes(),
                context.stream());
    }

    @Override
    protected void free() {
        owner.whenIdle(() -> {
            Teardown teardown = new Teardown();
            teardown.attempt(() -> owner.beforeFree.accept(this));
            if (pinnedAddress != 0) {
                teardown.attempt(() -> context.call(CudaFunction.MEM_HOST_UNREGISTER, pinnedAddress));
            }
            if (ownedBytes > 0) {
                teardown.attempt(() -> owner.allocator.free(ownedBytes, CudaFunction.MEM_FREE, pitched.address()));
            }
            teardown.finish();
        });
    }
}
