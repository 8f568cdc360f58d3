package dev.texel.device.cpu.code;

import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/**
 * The widths in which memory is read and written. Generated code calls the segment itself, whose methods the JIT
 * always inlines; it would stop inlining a helper method of ours once the caller is large.
 */
public enum Access {
    BYTE(TypeKind.BYTE, "JAVA_BYTE", ValueLayout.OfByte.class),
    SHORT(TypeKind.SHORT, "JAVA_SHORT_UNALIGNED", ValueLayout.OfShort.class),
    INT(TypeKind.INT, "JAVA_INT_UNALIGNED", ValueLayout.OfInt.class),
    LONG(TypeKind.LONG, "JAVA_LONG_UNALIGNED", ValueLayout.OfLong.class);

    public static final ClassDesc SEGMENT = Bytecode.describe(MemorySegment.class);
    private static final VarHandle ATOMIC_INT = ValueLayout.JAVA_INT.varHandle();
    private static final VarHandle ATOMIC_LONG = ValueLayout.JAVA_LONG.varHandle();

    private final TypeKind kind;
    private final String layout;
    private final Class<?> layoutType;

    Access(TypeKind kind, String layout, Class<?> layoutType) {
        this.kind = kind;
        this.layout = layout;
        this.layoutType = layoutType;
    }

    public static Access of(int bytes) {
        return values()[Integer.numberOfTrailingZeros(bytes)];
    }

    TypeKind kind() {
        return kind;
    }

    /** Pushes the layout, which goes between a segment and an offset. */
    public void pushLayout(CodeBuilder code) {
        code.getstatic(Bytecode.describe(ValueLayout.class), layout, Bytecode.describe(layoutType));
    }

    /** Replaces a segment, a layout and an offset with what is there, extended with zeros. */
    public void load(CodeBuilder code) {
        code.invokeinterface(
                SEGMENT, "get", MethodTypeDesc.of(kind.upperBound(), Bytecode.describe(layoutType), CD_long));
        extendWithZeros(code);
    }

    /** Replaces an array and a position with what is there, extended with zeros. */
    void loadElement(CodeBuilder code) {
        code.arrayLoad(kind);
        extendWithZeros(code);
    }

    private void extendWithZeros(CodeBuilder code) {
        if (this == BYTE || this == SHORT) {
            code.loadConstant(this == BYTE ? 0xff : 0xffff).iand();
        }
    }

    /** Takes a segment, a layout and an offset, and drops what it reads there. */
    void probe(CodeBuilder code) {
        load(code);
        code.with(StackInstruction.of(this == LONG ? Opcode.POP2 : Opcode.POP));
    }

    /** Takes a segment, a layout, an offset and a value. */
    public void store(CodeBuilder code) {
        code.conversion(kind.asLoadable(), kind);
        code.invokeinterface(
                SEGMENT, "set", MethodTypeDesc.of(CD_void, Bytecode.describe(layoutType), CD_long, kind.upperBound()));
    }

    /** Takes a segment, an offset and a value. */
    public void add(CodeBuilder code) {
        code.invokestatic(
                Bytecode.describe(Access.class),
                "add",
                MethodTypeDesc.of(CD_void, SEGMENT, CD_long, kind.upperBound()));
    }

    public static void add(MemorySegment segment, long offset, int value) {
        int _ = (int) ATOMIC_INT.getAndAdd(segment, offset, value);
    }

    public static void add(MemorySegment segment, long offset, long value) {
        long _ = (long) ATOMIC_LONG.getAndAdd(segment, offset, value);
    }
}
