package dev.texel.device.cpu.code;

import dev.texel.compiler.ir.Location;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.Arrays;
import java.util.Set;

/**
 * A work-group's memory, as a Java array for each width of access. The JIT compiles an access to an array many times
 * sooner than one to a segment. The arrays need not share their bytes, since a kernel's local array has one type.
 */
public final class LocalArrays {
    public static final ClassDesc TYPE = Bytecode.describe(LocalArrays.class);
    public static final LocalArrays NONE = new LocalArrays(0, Set.of());

    // Generated code reads these by name.
    final byte[] bytes;
    final short[] shorts;
    final int[] ints;
    final long[] longs;

    /** Makes memory of a size in bytes, for accesses of some widths. */
    public LocalArrays(int size, Set<Integer> widths) {
        this.bytes = new byte[widths.contains(Byte.BYTES) ? size : 0];
        this.shorts = new short[widths.contains(Short.BYTES) ? size / Short.BYTES : 0];
        this.ints = new int[widths.contains(Integer.BYTES) ? size / Integer.BYTES : 0];
        this.longs = new long[widths.contains(Long.BYTES) ? size / Long.BYTES : 0];
    }

    public int intAt(int index) {
        return ints[index];
    }

    /** Zeroes the first bytes, for every width. */
    public void clear(int size) {
        Arrays.fill(bytes, 0, Math.min(bytes.length, size), (byte) 0);
        Arrays.fill(shorts, 0, Math.min(shorts.length, size / Short.BYTES), (short) 0);
        Arrays.fill(ints, 0, Math.min(ints.length, size / Integer.BYTES), 0);
        Arrays.fill(longs, 0, Math.min(longs.length, size / Long.BYTES), 0);
    }

    /** Pushes the array that has a location. */
    static void push(CodeBuilder code, Location at) {
        TypeKind kind = Access.of(at.bytes()).kind();
        ClassDesc element = kind.upperBound();
        code.aload(Cells.LOCAL_ARRAYS).getfield(TYPE, element.displayName() + "s", element.arrayType());
    }
}
