package dev.texel.device.cuda.texture;

import static dev.texel.device.cuda.driver.CudaConstants.CU_MEMORYTYPE_ARRAY;
import static dev.texel.device.cuda.driver.CudaConstants.CU_MEMORYTYPE_DEVICE;

import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.driver.CudaStruct;
import dev.texel.device.cuda.driver.LaunchMode;
import dev.texel.device.cuda.memory.CudaAllocator;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.memory.PitchedMemory;
import dev.texel.device.cuda.texture.ResourceDescriptor.Placement;
import java.lang.foreign.Arena;
import java.util.Arrays;

/** A second copy of some texels on the GPU, for when the texture unit cannot read the first, or is slower at it. */
final class TextureCopy {
    private static final long NEVER = -1;

    private final CudaAllocator allocator;
    private final CudaContext context;
    private final ResourceDescriptor texels;
    private final long bytes;
    private final long handle;

    /** For each level, the version of the data that was last copied. */
    private final long[] versions;

    /**
     * For each level, the parameters of the row-by-row copy that fills it. They are kept so as not to allocate again.
     */
    private final CudaStruct[] copies;

    /** Whether a kernel's surface, and not a copy, last brought this up to date. */
    private boolean writtenThrough;

    TextureCopy(CudaAllocator allocator, ResourceDescriptor texels) {
        this.allocator = allocator;
        this.context = allocator.context();
        this.texels = texels;
        this.bytes = texels.placement() == Placement.ALIGNED ? aligned(0).slicePitch() : texels.bytes();
        this.handle = allocate();
        this.versions = new long[texels.levels().size()];
        this.copies = new CudaStruct[versions.length];
        Arrays.fill(versions, NEVER);
    }

    private PitchedMemory aligned(long address) {
        return texels.alignedAt(address, context.gpu);
    }

    private long allocate() {
        if (texels.placement() == Placement.ALIGNED) {
            return allocator.allocate(bytes);
        }
        try (Arena arena = Arena.ofConfined()) {
            long array = texels.describeArray(new CudaStruct(CudaStruct.ARRAY, arena))
                    .address();
            return texels.placement() == Placement.MIPMAPPED_ARRAY
                    ? allocator.allocate(
                            bytes,
                            CudaFunction.MIPMAPPED_ARRAY_CREATE,
                            array,
                            texels.levels().size())
                    : allocator.allocate(bytes, CudaFunction.ARRAY_CREATE, array, 0);
        }
    }

    /** Returns the address, the array or the mipmapped array. */
    long handle() {
        return handle;
    }

    /**
     * Queues a copy of each level that has changed. A captured copy has not run yet, so its level still counts as
     * stale. Captured launches write no surfaces, so they need a copy where one has been written.
     */
    void refresh(LaunchMode mode) {
        for (int level = 0; level < versions.length; level++) {
            CudaCopy source = texels.levels().get(level);
            if (versions[level] != source.version() || (writtenThrough && mode == LaunchMode.CAPTURED)) {
                copy(level, source.pitched());
                writtenThrough = false;
                versions[level] = mode == LaunchMode.CAPTURED ? NEVER : source.version();
                allocator.counters().copiedBytes.addAndGet(source.pitched().bytes());
            }
        }
    }

    boolean isCurrent() {
        return versions[0] == texels.finest().version();
    }

    /** Notes that the launch just queued, which will give the data its next version, writes this copy alike. */
    void markWrittenThrough() {
        versions[0]++;
        writtenThrough = true;
    }

    private void copy(int level, PitchedMemory source) {
        if (texels.placement() == Placement.ALIGNED && source.isContiguous() && source.bytes() == bytes) {
            context.call(CudaFunction.MEMCPY_DEVICE_TO_DEVICE_ASYNC, handle, source.address(), bytes, context.stream());
            return;
        }
        if (copies[level] == null) {
            copies[level] = describeCopy(level);
        }
        context.call(CudaFunction.MEMCPY_3D_ASYNC, copies[level].address(), context.stream(), 0, 0);
    }

    private CudaStruct describeCopy(int level) {
        CudaStruct copy = texels.rows(level)
                .describe(new CudaStruct(CudaStruct.COPY, Arena.ofAuto()), "src", CU_MEMORYTYPE_DEVICE);
        if (texels.placement() == Placement.ALIGNED) {
            return aligned(handle).describe(copy, "dst", CU_MEMORYTYPE_DEVICE);
        }
        long array = texels.placement() == Placement.MIPMAPPED_ARRAY
                ? context.make(CudaFunction.MIPMAPPED_ARRAY_GET_LEVEL, handle, level, 0)
                : handle;
        return copy.set("dstMemoryType", CU_MEMORYTYPE_ARRAY).set("dstArray", array);
    }

    void free() {
        CudaFunction call = switch (texels.placement()) {
            case ALIGNED, IN_PLACE -> CudaFunction.MEM_FREE;
            case ARRAY, GATHER_ARRAY -> CudaFunction.ARRAY_DESTROY;
            case MIPMAPPED_ARRAY -> CudaFunction.MIPMAPPED_ARRAY_DESTROY;
        };
        allocator.free(bytes, call, handle);
    }
}
