package dev.texel.device.cpu.code;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/** The IR's types and constants in the JVM's terms, and the making of a class. */
public final class Bytecode {
    /** The name of every generated class, to which the JVM adds a suffix. */
    public static final ClassDesc GENERATED = ClassDesc.of(Bytecode.class.getPackageName(), "Generated");

    private Bytecode() {}

    public static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    /** Returns the JVM's type for a value. A boolean is 0 or 1. */
    public static TypeKind kind(Type type) {
        return switch (type) {
            case BOOL, INT -> TypeKind.INT;
            case LONG -> TypeKind.LONG;
            case FLOAT -> TypeKind.FLOAT;
            case DOUBLE -> TypeKind.DOUBLE;
            case TEXEL -> throw new IllegalArgumentException("the cpu device has no texture unit");
        };
    }

    public static void push(CodeBuilder code, Value.Constant constant) {
        long bits = constant.bits();
        switch (constant.type()) {
            case LONG -> code.loadConstant(bits);
            case FLOAT -> code.loadConstant(Float.intBitsToFloat((int) bits));
            case DOUBLE -> code.loadConstant(Double.longBitsToDouble(bits));
            default -> code.loadConstant((int) bits);
        }
    }

    /** Replaces a float or double with the int or long of the same bits, or the reverse. */
    public static void reinterpret(CodeBuilder code, Type from) {
        switch (from) {
            case FLOAT -> code.invokestatic(CD_Float, "floatToRawIntBits", MethodTypeDesc.of(CD_int, CD_float));
            case DOUBLE -> code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
            case LONG -> code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
            default -> code.invokestatic(CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
        }
    }

    /** Pushes an element of a local array of longs, which holds bits as {@link Value} describes them. */
    public static void pushElement(CodeBuilder code, int array, int place, Type type) {
        code.aload(array).loadConstant(place).laload();
        fromBits(code, type);
    }

    /** Replaces a long with the value whose bits it holds. */
    static void fromBits(CodeBuilder code, Type type) {
        if (!type.isWide()) {
            code.l2i();
        }
        if (type.isFloating()) {
            reinterpret(code, type.isWide() ? Type.LONG : Type.INT);
        }
    }

    /** Pops a value into an element of a local array of longs, as its bits. */
    public static void popElement(CodeBuilder code, int array, int place, Type type) {
        if (type.isFloating()) {
            reinterpret(code, type);
        }
        if (!type.isWide()) {
            code.i2l();
        }
        code.aload(array).loadConstant(place).dup2_x2().pop2().lastore();
    }

    /** Returns the bytes of a class that implements an interface with some methods, and has no state. */
    public static byte[] implement(Class<?> contract, Consumer<ClassBuilder> methods) {
        return ClassFile.of().build(GENERATED, type -> {
            type.withFlags(ClassFile.ACC_FINAL).withInterfaceSymbols(describe(contract));
            type.withMethodBody(
                    INIT_NAME,
                    MTD_void,
                    0,
                    code -> code.aload(0)
                            .invokespecial(CD_Object, INIT_NAME, MTD_void)
                            .return_());
            methods.accept(type);
        });
    }

    /** Loads such a class, which the JVM unloads once the instance is unreachable. */
    public static <T> T instantiate(Class<T> contract, byte[] bytes) {
        try {
            Class<?> loaded =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return contract.cast(loaded.getDeclaredConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a generated class did not load", e);
        }
    }
}
