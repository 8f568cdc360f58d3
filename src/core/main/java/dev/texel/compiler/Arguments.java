package dev.texel.compiler;

import dev.texel.compiler.ir.Program;
import dev.texel.data.memory.Memory;
import dev.texel.texture.unit.View;

/** What one launch of a {@link Program} is given, by slot. It is filled in again before each launch. */
public final class Arguments {
    private final long[] scalars;
    private final Memory[] memories;
    private final View[] textures;
    private final long[] extents = {1, 1, 1};
    private int overwritten = -1;

    public Arguments(Program program) {
        scalars = new long[program.arguments().size()];
        memories = new Memory[program.memories().size()];
        textures = new View[program.textures().size()];
    }

    /** Returns the bits of each argument, as {@link dev.texel.compiler.ir.Value} describes them. */
    public long[] scalars() {
        return scalars;
    }

    public Memory[] memories() {
        return memories;
    }

    public View[] textures() {
        return textures;
    }

    /** Returns the lengths of the three axes. A device is never asked to launch an empty space. */
    public long[] extents() {
        return extents;
    }

    /** Tells whether the launch replaces all of a memory and reads none of it, so that its old contents need not move. */
    public boolean overwrites(int slot) {
        return slot == overwritten;
    }

    public boolean isEmpty() {
        return extents[0] == 0 || extents[1] == 0 || extents[2] == 0;
    }

    void setOverwritten(int slot) {
        overwritten = slot;
    }
}
