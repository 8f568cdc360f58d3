package dev.texel.device.cpu.code;

import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.ValueLayout;

/**
 * {@linkplain Addressing#DIRECT Direct} loads and stores as methods, for code that has very many. The JIT compiles these
 * once and early, whereas each of its tiers would inline some twenty methods for every call of a segment.
 */
final class SharedAccess {
    private static final ClassDesc SELF = Bytecode.describe(SharedAccess.class);

    private SharedAccess() {}

    /** Replaces a distance and an origin with what is there, extended with zeros. */
    static void load(CodeBuilder code, Access access) {
        ClassDesc value = access.kind().asLoadable().upperBound();
        code.invokestatic(SELF, "load" + bits(access), MethodTypeDesc.of(value, CD_long, CD_long));
    }

    /** Takes a distance, an origin and a value. */
    static void store(CodeBuilder code, Access access) {
        ClassDesc value = access.kind().asLoadable().upperBound();
        code.invokestatic(SELF, "store" + bits(access), MethodTypeDesc.of(CD_void, CD_long, CD_long, value));
    }

    private static int bits(Access access) {
        return switch (access) {
            case BYTE -> Byte.SIZE;
            case SHORT -> Short.SIZE;
            case INT -> Integer.SIZE;
            case LONG -> Long.SIZE;
        };
    }

    static int load8(long distance, long origin) {
        return Addressing.All.MEMORY.get(ValueLayout.JAVA_BYTE, address(distance, origin)) & 0xff;
    }

    static int load16(long distance, long origin) {
        return Addressing.All.MEMORY.get(ValueLayout.JAVA_SHORT_UNALIGNED, address(distance, origin)) & 0xffff;
    }

    static int load32(long distance, long origin) {
        return Addressing.All.MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, address(distance, origin));
    }

    static long load64(long distance, long origin) {
        return Addressing.All.MEMORY.get(ValueLayout.JAVA_LONG_UNALIGNED, address(distance, origin));
    }

    static void store8(long distance, long origin, int value) {
        Addressing.All.MEMORY.set(ValueLayout.JAVA_BYTE, address(distance, origin), (byte) value);
    }

    static void store16(long distance, long origin, int value) {
        Addressing.All.MEMORY.set(ValueLayout.JAVA_SHORT_UNALIGNED, address(distance, origin), (short) value);
    }

    static void store32(long distance, long origin, int value) {
        Addressing.All.MEMORY.set(ValueLayout.JAVA_INT_UNALIGNED, address(distance, origin), value);
    }

    static void store64(long distance, long origin, long value) {
        Addressing.All.MEMORY.set(ValueLayout.JAVA_LONG_UNALIGNED, address(distance, origin), value);
    }

    private static long address(long distance, long origin) {
        return (distance & Addressing.ADDRESS_BITS) + (origin & Addressing.ADDRESS_BITS);
    }
}
