package dev.texel.device.cuda.memory;

import static dev.texel.compiler.ptx.PtxPrinter.WIDEST_STORE;
import static dev.texel.device.cuda.driver.CudaConstants.CU_MEMHOSTREGISTER_PORTABLE;

import dev.texel.data.memory.ElementRange;
import dev.texel.data.memory.Memory;
import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.spi.DeviceCopy;
import dev.texel.device.spi.Teardown;
import java.lang.foreign.MemorySegment;

/** An image or buffer in the GPU's linear memory. */
public final class CudaCopy extends DeviceCopy {
    /** Pinning costs about as much as two transfers of memory that is not pinned. */
    private static final int TRANSFERS_BEFORE_PINNING = 2;

    private static final long SMALLEST_PINNED = 1 << 20;

    private final CudaMemory owner;
    private final CudaContext context;
    private final PitchedMemory pitched;

    /** The size of the allocation; 0 if that is someone else's. */
    private final long ownedBytes;

    /**
     * False for wrapped memory: its owner may free it unannounced, and the driver would go on using the pinned pages.
     */
    private final boolean pinnable;

    private long largeTransfers;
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

    /** Returns the size of the widest vector store that the alignment of the address and the pitch allows. */
    public int widestStore() {
        long pitch = pitched.rows() * pitched.slices() > 1 ? pitched.pitch() : 0;
        return (int) Long.lowestOneBit(pitched.address() | pitch | WIDEST_STORE);
    }

    @Override
    protected void copyIn(MemorySegment host, ElementRange part) {
        transfer(CopyDirection.UPLOAD, host, part);
    }

    @Override
    protected void copyOut(MemorySegment host) {
        transfer(CopyDirection.DOWNLOAD, host, whole());
    }

    private void transfer(CopyDirection direction, MemorySegment host, ElementRange part) {
        context.requireNotCapturing("move data to or from the host");
        if (!host.scope().isAlive()) {
            throw new IllegalStateException("the arena of this wrapped memory is closed");
        }
        PitchedMemory onHost =
                PitchedMemory.of(host.address(), whole(), elementBytes(), 1).part(part, elementBytes());
        PitchedMemory onDevice = pitched.part(part, elementBytes());
        if (pinnable
                && onHost.bytes() >= Math.max(SMALLEST_PINNED, host.byteSize() / 4)
                && largeTransfers++ == TRANSFERS_BEFORE_PINNING) {
            pin(host);
        }
        try {
            if (pinnedAddress == 0 && owner.staging.suits(onHost, onDevice)) {
                owner.staging.transfer(
                        direction, host.asSlice(onHost.address() - host.address(), onHost.bytes()), onDevice);
            } else {
                direction.queue(context, onHost, onDevice);
            }
        } finally {
            context.synchronize();
        }
    }

    /** Pins if it can. The system may refuse, or another device may have pinned it; transfers are then only slower. */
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
