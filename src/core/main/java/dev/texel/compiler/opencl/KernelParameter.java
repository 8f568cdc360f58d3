package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Type;

/**
 * Something that the host hands to a printed kernel.
 *
 * @param slot the argument, memory, texture or axis that it belongs to; otherwise 0
 * @param type the type of a number; {@link Type#LONG} for a handle, which is as wide
 */
public record KernelParameter(Kind kind, int slot, Type type) {
    /** What a parameter holds, in the order in which a kernel takes them. */
    public enum Kind {
        /** The buffer that holds a memory slot. */
        BUFFER,
        /** One buffer that holds all of {@link KernelSource#pooled()}. */
        POOL,
        IMAGE,
        SAMPLER,
        /** A buffer of longs that holds {@link KernelSource#table()}. */
        TABLE,
        /** The buffer of failure records. */
        FAILURES,
        /** The number of this launch's failure record. */
        RECORD,
        /** The first index along an axis: a large space is launched in pieces. */
        ORIGIN,
        /** The length of an axis of the whole space. */
        EXTENT,
        /** One of the program's own arguments. */
        SCALAR,
        /** Where a memory starts in its buffer. This and the two pitches are in bytes. */
        OFFSET,
        ROW_PITCH,
        SLICE_PITCH,
        /** How many channels a texture has. */
        CHANNELS,
        LAST_LAYER,
        /** A float past which a texture's coordinates all read the same, or 0 if the texture repeats. */
        REACH
    }

    static KernelParameter of(Kind kind, int slot) {
        Type type = switch (kind) {
            case RECORD, CHANNELS, LAST_LAYER -> Type.INT;
            case REACH -> Type.FLOAT;
            default -> Type.LONG;
        };
        return new KernelParameter(kind, slot, type);
    }

    /** Returns the size of the value that the kernel takes. */
    public int bytes() {
        return type.bits() / Byte.SIZE;
    }

    /** Tells whether this is a number that all pieces of a launch share, which a table can then hold. */
    boolean suitsTable() {
        return kind.compareTo(Kind.EXTENT) >= 0;
    }

    String name() {
        return switch (kind) {
            case BUFFER -> "buffer" + slot;
            case POOL -> "pool";
            case IMAGE -> "image" + slot;
            case SAMPLER -> "sampler" + slot;
            case TABLE -> "table";
            case FAILURES -> "failures";
            case RECORD -> "record";
            case ORIGIN -> "xyz".charAt(slot) + "0";
            case EXTENT -> slot == 0 ? "width" : slot == 1 ? "height" : "depth";
            case SCALAR -> "a" + slot;
            case OFFSET -> "offset" + slot;
            case ROW_PITCH -> "row" + slot;
            case SLICE_PITCH -> "slice" + slot;
            case CHANNELS -> "channels" + slot;
            case LAST_LAYER -> "last_layer" + slot;
            case REACH -> "reach" + slot;
        };
    }
}
