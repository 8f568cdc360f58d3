package dev.texel.device.cuda.memory;

import dev.texel.data.memory.ElementRange;
import dev.texel.device.cuda.driver.CudaConstants;
import dev.texel.device.cuda.driver.CudaStruct;

/**
 * Rows of bytes, on the host or on the GPU.
 *
 * @param pitch the bytes from one row to the next
 * @param sliceRows the rows from one slice to the next
 */
public record PitchedMemory(long address, long pitch, long sliceRows, long rowBytes, long rows, long slices) {
    /** Returns all of some memory, whose rows lie a multiple of {@code alignment} apart. */
    public static PitchedMemory of(long address, ElementRange whole, int elementBytes, int alignment) {
        long rowBytes = whole.width() * elementBytes;
        return new PitchedMemory(
                address,
                Math.ceilDiv(rowBytes, alignment) * alignment,
                whole.height(),
                rowBytes,
                whole.height(),
                whole.depth());
    }

    public long slicePitch() {
        return pitch * sliceRows;
    }

    /** Returns the size of the contents, without the gaps. */
    public long bytes() {
        return rowBytes * rows * slices;
    }

    public boolean isContiguous() {
        return rows * slices == 1 || (rowBytes == pitch && hasEvenRows());
    }

    /** Tells whether all rows are one pitch apart, with no larger gap between slices. */
    boolean hasEvenRows() {
        return slices == 1 || rows == sliceRows;
    }

    PitchedMemory part(ElementRange region, int elementBytes) {
        long corner = address + region.z() * slicePitch() + region.y() * pitch + region.x() * elementBytes;
        return new PitchedMemory(
                corner, pitch, sliceRows, region.width() * elementBytes, region.height(), region.depth());
    }

    /** Returns some rows of one slice, or of several if {@link #hasEvenRows()}. */
    PitchedMemory rows(long slice, long first, long count) {
        return new PitchedMemory(address + slice * slicePitch() + first * pitch, pitch, count, rowBytes, count, 1);
    }

    /** Returns some bytes of contiguous memory. */
    PitchedMemory bytes(long first, long count) {
        return new PitchedMemory(address + first, count, 1, count, 1, 1);
    }

    /** Returns room for these contents, without the gaps, at another address. */
    PitchedMemory packedAt(long elsewhere) {
        return new PitchedMemory(elsewhere, rowBytes, rows, rowBytes, rows, slices);
    }

    /** Describes this as one end of a {@link CudaStruct#COPY}: {@code src} or {@code dst}. */
    public CudaStruct describe(CudaStruct copy, String end, int memoryType) {
        return copy.set(end + "MemoryType", memoryType)
                .set(end + (memoryType == CudaConstants.CU_MEMORYTYPE_HOST ? "Host" : "Device"), address)
                .set(end + "Pitch", pitch)
                .set(end + "Height", sliceRows)
                .set("WidthInBytes", rowBytes)
                .set("Height", rows)
                .set("Depth", slices);
    }
}
