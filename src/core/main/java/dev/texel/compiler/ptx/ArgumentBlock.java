package dev.texel.compiler.ptx;

import dev.texel.compiler.ir.Program;
import java.util.List;

/**
 * Where the host puts what a launch is given. Every field is a long, and the methods return offsets in bytes.
 *
 * <p>The block is the kernel's one parameter. If it is too large for that, only its header is, and the kernel reads
 * the rest from a copy of the whole block in global memory.
 *
 * @param surfaces the memory slots that may be given a {@link Surface}
 */
public record ArgumentBlock(int scalars, int memories, int textures, boolean margins, List<Integer> surfaces) {
    private static final int AXES = 3;
    private static final int LARGEST_PARAMETER = 4096;

    /** The address of the launch's failure record. */
    public static final int FAILURE_RECORD = 2 * AXES * Long.BYTES;

    /** The address of the copy in global memory. */
    public static final int SPILLED_COPY = FAILURE_RECORD + Long.BYTES;

    static final int HEADER_BYTES = SPILLED_COPY + Long.BYTES;

    /** What the kernel is told of each memory. */
    public enum MemoryField {
        ADDRESS,
        ROW_PITCH,
        SLICE_PITCH
    }

    private static final int MEMORY_FIELDS = MemoryField.values().length;

    /** Returns the block of a program that is not tiled yet. All its tiles share it, whatever they fold. */
    public static ArgumentBlock of(Program program) {
        return new ArgumentBlock(
                program.arguments().size(),
                program.memories().size(),
                program.textures().size(),
                program.textures().stream().anyMatch(Program.TextureSlot::margin),
                Surface.slotsOf(program));
    }

    /** The length of an axis, before thread coarsening. */
    public static int extent(int axis) {
        return axis * Long.BYTES;
    }

    /** The index of the grid's first thread. It is 0 unless the space takes several grids. */
    public static int origin(int axis) {
        return (AXES + axis) * Long.BYTES;
    }

    public int scalar(int slot) {
        return HEADER_BYTES + slot * Long.BYTES;
    }

    @SuppressWarnings("EnumOrdinal") // The order of the constants is the order of the fields.
    public int memory(int slot, MemoryField field) {
        return scalar(scalars) + (slot * MEMORY_FIELDS + field.ordinal()) * Long.BYTES;
    }

    /** The handle of a texture object. */
    public int texture(int slot) {
        return memory(memories, MemoryField.ADDRESS) + slot * Long.BYTES;
    }

    /** The texels of a texture's margin, as an int. A block has these fields only if it has {@link #margins}. */
    public int margin(int slot) {
        return texture(textures + slot);
    }

    /** The handle of a surface object, or 0. A block has these fields only if it has {@link #surfaces}. */
    public int surface(int slot, Surface kind) {
        return margin(margins ? textures : 0) + (2 * slot + (kind == Surface.VOLUME ? 0 : 1)) * Long.BYTES;
    }

    public int bytes() {
        return surface(surfaces.isEmpty() ? 0 : memories, Surface.VOLUME);
    }

    public boolean spills() {
        return bytes() > LARGEST_PARAMETER;
    }

    int parameterBytes() {
        return spills() ? HEADER_BYTES : bytes();
    }
}
