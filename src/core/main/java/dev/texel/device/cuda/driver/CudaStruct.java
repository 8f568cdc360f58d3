package dev.texel.device.cuda.driver;

import static java.lang.foreign.MemoryLayout.paddingLayout;
import static java.lang.foreign.MemoryLayout.sequenceLayout;
import static java.lang.foreign.MemoryLayout.structLayout;
import static java.lang.foreign.MemoryLayout.unionLayout;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.util.stream.Stream;

/** One of the driver's structs, being filled in. Pointers, handles and sizes are longs; a float is its bits. */
public final class CudaStruct {
    public static final StructLayout ARRAY = structLayout(
                    JAVA_LONG.withName("Width"),
                    JAVA_LONG.withName("Height"),
                    JAVA_LONG.withName("Depth"),
                    JAVA_INT.withName("Format"),
                    JAVA_INT.withName("NumChannels"),
                    JAVA_INT.withName("Flags"),
                    paddingLayout(4))
            .withName("CUDA_ARRAY3D_DESCRIPTOR");

    public static final StructLayout COPY = structLayout(Stream.of(
                            copyEndFields("src", "reserved0"),
                            copyEndFields("dst", "reserved1"),
                            Stream.of("WidthInBytes", "Height", "Depth").map(JAVA_LONG::withName))
                    .flatMap(fields -> fields)
                    .toArray(MemoryLayout[]::new))
            .withName("CUDA_MEMCPY3D");

    public static final StructLayout RESOURCE = structLayout(
                    JAVA_INT.withName("resType"),
                    paddingLayout(4),
                    unionLayout(
                                    structLayout(JAVA_LONG.withName("hArray")).withName("array"),
                                    structLayout(JAVA_LONG.withName("hMipmappedArray"))
                                            .withName("mipmap"),
                                    linearMemoryFields("sizeInBytes").withName("linear"),
                                    linearMemoryFields("width", "height", "pitchInBytes")
                                            .withName("pitch2D"),
                                    sequenceLayout(32, JAVA_INT).withName("reserved"))
                            .withName("res"),
                    JAVA_INT.withName("flags"),
                    paddingLayout(4))
            .withName("CUDA_RESOURCE_DESC");

    public static final StructLayout TEXTURE = structLayout(
                    sequenceLayout(3, JAVA_INT).withName("addressMode"),
                    JAVA_INT.withName("filterMode"),
                    JAVA_INT.withName("flags"),
                    JAVA_INT.withName("maxAnisotropy"),
                    JAVA_INT.withName("mipmapFilterMode"),
                    JAVA_INT.withName("mipmapLevelBias"),
                    JAVA_INT.withName("minMipmapLevelClamp"),
                    JAVA_INT.withName("maxMipmapLevelClamp"),
                    sequenceLayout(4, JAVA_INT).withName("borderColor"),
                    sequenceLayout(12, JAVA_INT).withName("reserved"))
            .withName("CUDA_TEXTURE_DESC");

    private final StructLayout layout;
    private final MemorySegment bytes;

    /** Makes a struct of zeros that lives as long as the arena. */
    public CudaStruct(StructLayout layout, Arena arena) {
        this.layout = layout;
        this.bytes = arena.allocate(layout);
    }

    private static Stream<MemoryLayout> copyEndFields(String end, String reserved) {
        return Stream.of(
                JAVA_LONG.withName(end + "XInBytes"),
                JAVA_LONG.withName(end + "Y"),
                JAVA_LONG.withName(end + "Z"),
                JAVA_LONG.withName(end + "LOD"),
                JAVA_INT.withName(end + "MemoryType"),
                paddingLayout(4),
                JAVA_LONG.withName(end + "Host"),
                JAVA_LONG.withName(end + "Device"),
                JAVA_LONG.withName(end + "Array"),
                JAVA_LONG.withName(reserved),
                JAVA_LONG.withName(end + "Pitch"),
                JAVA_LONG.withName(end + "Height"));
    }

    private static StructLayout linearMemoryFields(String... sizes) {
        Stream<MemoryLayout> texels =
                Stream.of(JAVA_LONG.withName("devPtr"), JAVA_INT.withName("format"), JAVA_INT.withName("numChannels"));
        return structLayout(
                Stream.concat(texels, Stream.of(sizes).map(JAVA_LONG::withName)).toArray(MemoryLayout[]::new));
    }

    /** Sets a field, named as in C: {@code res.array.hArray}. */
    public CudaStruct set(String field, long value) {
        PathElement[] path =
                Stream.of(field.split("\\.", -1)).map(PathElement::groupElement).toArray(PathElement[]::new);
        if (layout.select(path).byteSize() == Long.BYTES) {
            bytes.set(JAVA_LONG, layout.byteOffset(path), value);
        } else {
            bytes.set(JAVA_INT, layout.byteOffset(path), (int) value);
        }
        return this;
    }

    public CudaStruct setAll(String array, int... values) {
        MemorySegment.copy(
                values, 0, bytes, JAVA_INT, layout.byteOffset(PathElement.groupElement(array)), values.length);
        return this;
    }

    public MemorySegment bytes() {
        return bytes;
    }

    public long address() {
        return bytes.address();
    }
}
