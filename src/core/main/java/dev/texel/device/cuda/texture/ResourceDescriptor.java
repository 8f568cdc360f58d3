package dev.texel.device.cuda.texture;

import static dev.texel.device.cuda.driver.CudaConstants.CUDA_ARRAY3D_CUBEMAP;
import static dev.texel.device.cuda.driver.CudaConstants.CUDA_ARRAY3D_LAYERED;
import static dev.texel.device.cuda.driver.CudaConstants.CUDA_ARRAY3D_SURFACE_LDST;
import static dev.texel.device.cuda.driver.CudaConstants.CUDA_ARRAY3D_TEXTURE_GATHER;
import static dev.texel.device.cuda.driver.CudaConstants.CU_AD_FORMAT_FLOAT;
import static dev.texel.device.cuda.driver.CudaConstants.CU_AD_FORMAT_HALF;
import static dev.texel.device.cuda.driver.CudaConstants.CU_AD_FORMAT_SIGNED_INT16;
import static dev.texel.device.cuda.driver.CudaConstants.CU_AD_FORMAT_SIGNED_INT32;
import static dev.texel.device.cuda.driver.CudaConstants.CU_AD_FORMAT_SIGNED_INT8;
import static dev.texel.device.cuda.driver.CudaConstants.CU_AD_FORMAT_UNSIGNED_INT16;
import static dev.texel.device.cuda.driver.CudaConstants.CU_AD_FORMAT_UNSIGNED_INT32;
import static dev.texel.device.cuda.driver.CudaConstants.CU_AD_FORMAT_UNSIGNED_INT8;
import static dev.texel.device.cuda.driver.CudaConstants.CU_RESOURCE_TYPE_ARRAY;
import static dev.texel.device.cuda.driver.CudaConstants.CU_RESOURCE_TYPE_LINEAR;
import static dev.texel.device.cuda.driver.CudaConstants.CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
import static dev.texel.device.cuda.driver.CudaConstants.CU_RESOURCE_TYPE_PITCH2D;

import dev.texel.compiler.ptx.Surface;
import dev.texel.data.Component;
import dev.texel.device.cuda.driver.CudaStruct;
import dev.texel.device.cuda.driver.DeviceAttribute;
import dev.texel.device.cuda.driver.Gpu;
import dev.texel.device.cuda.memory.CudaCopy;
import dev.texel.device.cuda.memory.PitchedMemory;
import dev.texel.texture.unit.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some data as the texture unit is to see it, apart from the sampler.
 *
 * @param levels the finest first
 */
record ResourceDescriptor(Placement placement, Shape shape, Component component, int channels, List<CudaCopy> levels) {
    /** Where the texture unit reads the texels. */
    enum Placement {
        /** The data's own copy, as linear or pitched memory, with a margin if it does not start where a texture can. */
        IN_PLACE,
        /** A copy in linear or pitched memory, for data whose own copy is not aligned well enough. */
        ALIGNED,
        ARRAY,
        GATHER_ARRAY,
        MIPMAPPED_ARRAY
    }

    ResourceDescriptor in(Placement other) {
        return new ResourceDescriptor(other, shape, component, channels, levels);
    }

    CudaCopy finest() {
        return levels.getFirst();
    }

    /** Returns how many texels the texture has to the left of the data's own. */
    int margin(Gpu gpu) {
        long offset = finest().pitched().address() % gpu.get(DeviceAttribute.TEXTURE_ALIGNMENT);
        return placement == Placement.IN_PLACE ? (int) offset / finest().elementBytes() : 0;
    }

    /** Returns the kind of surface through which kernels can write these texels, if they can. */
    @Nullable
    Surface surface() {
        if (placement != Placement.ARRAY) {
            return null;
        }
        return shape == Shape.PLAIN_3D ? Surface.VOLUME : shape == Shape.LAYERED_2D ? Surface.LAYERS : null;
    }

    long bytes() {
        return levels.stream().mapToLong(level -> level.pitched().bytes()).sum();
    }

    int format() {
        return switch (component) {
            case UINT8 -> CU_AD_FORMAT_UNSIGNED_INT8;
            case INT8 -> CU_AD_FORMAT_SIGNED_INT8;
            case UINT16 -> CU_AD_FORMAT_UNSIGNED_INT16;
            case INT16 -> CU_AD_FORMAT_SIGNED_INT16;
            case UINT32 -> CU_AD_FORMAT_UNSIGNED_INT32;
            case INT32 -> CU_AD_FORMAT_SIGNED_INT32;
            case FLOAT16 -> CU_AD_FORMAT_HALF;
            case FLOAT32 -> CU_AD_FORMAT_FLOAT;
            case INT64, FLOAT64 ->
                throw new IllegalArgumentException("a texel's channels have at most 32 bits, not " + component);
        };
    }

    /** Returns a level's rows as an array has them, in which each layer is a slice. */
    PitchedMemory rows(int level) {
        PitchedMemory all = levels.get(level).pitched();
        return shape == Shape.LAYERED_1D
                ? new PitchedMemory(all.address(), all.pitch(), 1, all.rowBytes(), 1, all.rows())
                : all;
    }

    /** Returns the rows as the texture unit reads them from linear or pitched memory at an address. */
    PitchedMemory alignedAt(long address, Gpu gpu) {
        int alignment = shape == Shape.LINEAR ? 1 : gpu.get(DeviceAttribute.TEXTURE_PITCH_ALIGNMENT);
        return PitchedMemory.of(address, finest().whole(), finest().elementBytes(), alignment);
    }

    /** Fills in a {@link CudaStruct#ARRAY}, which tells the shapes apart by the axes that are 0. */
    CudaStruct describeArray(CudaStruct array) {
        PitchedMemory rows = rows(0);
        int flags = (shape.isLayered() ? CUDA_ARRAY3D_LAYERED : 0)
                | (shape.isCube() ? CUDA_ARRAY3D_CUBEMAP : 0)
                | (surface() != null ? CUDA_ARRAY3D_SURFACE_LDST : 0)
                | (placement == Placement.GATHER_ARRAY ? CUDA_ARRAY3D_TEXTURE_GATHER : 0);
        return array.set("Width", finest().whole().width())
                .set("Height", shape.coordinates() > 1 ? rows.rows() : 0)
                .set("Depth", shape.coordinates() > 2 || shape.isLayered() ? rows.slices() : 0)
                .set("Format", format())
                .set("NumChannels", channels)
                .set("Flags", flags);
    }

    /** Fills in a {@link CudaStruct#RESOURCE}, given the address or the array that holds the texels. */
    CudaStruct describeResource(CudaStruct resource, long holder, Gpu gpu) {
        PitchedMemory rows = alignedAt(holder, gpu);
        long marginBytes = (long) margin(gpu) * finest().elementBytes();
        return switch (placement) {
            case ARRAY, GATHER_ARRAY ->
                resource.set("resType", CU_RESOURCE_TYPE_ARRAY).set("res.array.hArray", holder);
            case MIPMAPPED_ARRAY ->
                resource.set("resType", CU_RESOURCE_TYPE_MIPMAPPED_ARRAY).set("res.mipmap.hMipmappedArray", holder);
            case IN_PLACE, ALIGNED ->
                shape == Shape.LINEAR
                        ? setLinearMemory(resource, "res.linear", holder - marginBytes)
                                .set("resType", CU_RESOURCE_TYPE_LINEAR)
                                .set(
                                        "res.linear.sizeInBytes",
                                        marginBytes + Math.max(rows.bytes(), finest().elementBytes()))
                        : setLinearMemory(resource, "res.pitch2D", holder - marginBytes)
                                .set("resType", CU_RESOURCE_TYPE_PITCH2D)
                                .set(
                                        "res.pitch2D.width",
                                        margin(gpu) + finest().whole().width())
                                .set("res.pitch2D.height", rows.rows())
                                .set("res.pitch2D.pitchInBytes", rows.pitch());
        };
    }

    private CudaStruct setLinearMemory(CudaStruct resource, String kind, long address) {
        return resource.set(kind + ".devPtr", address)
                .set(kind + ".format", format())
                .set(kind + ".numChannels", channels);
    }
}
