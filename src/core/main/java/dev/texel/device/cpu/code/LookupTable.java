package dev.texel.device.cpu.code;

import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.util.stream.Collectors.joining;

import dev.texel.compiler.ir.Expression.Lookup;
import dev.texel.compiler.ir.Value;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ConstantDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.stream.Gatherers;

/**
 * A long lookup among constants or among arguments, as an array of their bits or of their slots. A switch over
 * thousands would make a method that the JIT does not compile, or that the JVM cannot load.
 */
final class LookupTable {
    private static final int LONGEST_SWITCH = 8;

    /** A class file has no arrays among its constants, only strings of up to 65,535 bytes. */
    private static final int ENTRIES_PER_STRING = 3000;

    private static final MethodTypeDesc CLAMP = MethodTypeDesc.of(CD_int, CD_long, CD_int, CD_int);
    private static final DirectMethodHandleDesc PARSE = ConstantDescs.ofConstantBootstrap(
            Bytecode.describe(LookupTable.class), "parse", CD_long.arrayType(), CD_String.arrayType());

    private LookupTable() {}

    static boolean serves(Lookup lookup) {
        return lookup.options().size() > LONGEST_SWITCH
                && (lookup.options().stream().allMatch(Value.Constant.class::isInstance)
                        || lookup.options().stream().allMatch(Value.Argument.class::isInstance));
    }

    /** Replaces the index on the stack with its option. It is clamped, since a batch may skip the check before it. */
    static void lookUp(CodeBuilder code, Lookup lookup) {
        code.i2l().iconst_0().loadConstant(lookup.options().size() - 1);
        code.invokestatic(Bytecode.describe(Math.class), "clamp", CLAMP);
        code.ldc(DynamicConstantDesc.of(PARSE, strings(lookup))).swap().laload();
        if (lookup.options().getFirst() instanceof Value.Argument) {
            code.l2i().aload(Cells.NUMBERS).swap().laload();
        }
        Bytecode.fromBits(code, lookup.type());
    }

    private static ConstantDesc[] strings(Lookup lookup) {
        return lookup.options().stream()
                .map(option ->
                        option instanceof Value.Argument(var _, int slot) ? slot : ((Value.Constant) option).bits())
                .gather(Gatherers.windowFixed(ENTRIES_PER_STRING))
                .map(entries -> entries.stream().map(String::valueOf).collect(joining(",")))
                .toArray(ConstantDesc[]::new);
    }

    /** The bootstrap method of a table's constant, which the JVM calls once. */
    static long[] parse(MethodHandles.Lookup caller, String name, Class<?> type, String... strings) {
        return Arrays.stream(String.join(",", strings).split(","))
                .mapToLong(Long::parseLong)
                .toArray();
    }
}
