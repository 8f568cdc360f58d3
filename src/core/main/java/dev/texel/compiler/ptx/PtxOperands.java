package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.at;
import static dev.texel.compiler.ptx.PtxBuilder.bits;
import static dev.texel.compiler.ptx.PtxBuilder.typed;

import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Names the register or literal that holds each value. Arguments and indices are read where they are first needed. */
final class PtxOperands {
    static final String PARAMETER = "arguments";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final PtxBuilder code;
    private final ArgumentBlock block;
    private final Map<Value, String> temps = new HashMap<>();
    private final Map<Variable, String> variables = new HashMap<>();
    private final Map<Record, String> reusable = new HashMap<>();
    private final List<Record> inScope = new ArrayList<>();

    private record FieldKey(Type type, int offset) {}

    PtxOperands(PtxBuilder code, ArgumentBlock block) {
        this.code = code;
        this.block = block;
    }

    ArgumentBlock block() {
        return block;
    }

    void define(Value.Temp temp, String register) {
        temps.put(temp, register);
    }

    /** Returns a register or a literal. */
    String of(Value value) {
        return switch (value) {
            case Value.Constant constant -> literal(constant);
            case Value.Argument argument -> field(argument.type(), block.scalar(argument.slot()));
            case Value.Extent extent -> field(extent.type(), ArgumentBlock.extent(extent.axis()));
            case Value.Index index -> once(index, () -> index(index));
            case Value.Temp temp -> Objects.requireNonNull(temps.get(temp), "a temp is used before its definition");
        };
    }

    String of(Variable variable) {
        return variables.computeIfAbsent(variable, _ -> code.register(variable.type()));
    }

    /** Returns a register, for the places in which PTX takes no literal. */
    String register(Value value) {
        return value instanceof Value.Constant && value.type() != Type.BOOL
                ? code.compute(value.type(), "mov" + typed(value.type()), of(value))
                : of(value);
    }

    /** Reads the argument block. */
    String field(Type type, int offset) {
        return once(
                new FieldKey(type, offset),
                () -> block.spills() && offset >= ArgumentBlock.HEADER_BYTES
                        ? load(type, "ld.global.nc", at(spilledCopy(), offset))
                        : load(type, "ld.param", at(PARAMETER, offset)));
    }

    /** Reads the argument block, past its header, at the sum of a constant and an int in a register. */
    String field(Type type, int offset, String more) {
        String base = block.spills() ? spilledCopy() : code.compute(Type.LONG, "mov.u64", PARAMETER);
        String address = code.compute(Type.LONG, "add.s64", base, code.compute(Type.LONG, "cvt.u64.u32", more));
        return load(type, block.spills() ? "ld.global.nc" : "ld.param", at(address, offset));
    }

    /**
     * Returns the register that a computation gives. If one with an equal key is still in scope, its register is reused
     * instead.
     */
    String once(Record key, Supplier<String> computation) {
        String register = reusable.get(key);
        if (register == null) {
            register = computation.get();
            reusable.put(key, register);
            inScope.add(key);
        }
        return register;
    }

    /** Returns the register of a computation that has been made {@link #once}, and is still in scope. */
    @Nullable
    String known(Record key) {
        return reusable.get(key);
    }

    /** Prints code that may be skipped, so that nothing after it relies on what it computed. */
    void scoped(Runnable printing) {
        int visible = inScope.size();
        printing.run();
        while (inScope.size() > visible) {
            reusable.remove(inScope.removeLast());
        }
    }

    private String spilledCopy() {
        return field(Type.LONG, ArgumentBlock.SPILLED_COPY);
    }

    private String load(Type type, String instruction, String address) {
        return type == Type.BOOL
                ? code.compute(type, "setp.ne.s32", load(Type.INT, instruction, address), "0")
                : code.compute(type, instruction + bits(type), address);
    }

    private String literal(Value.Constant constant) {
        return switch (constant.type()) {
            case BOOL -> code.compute(Type.BOOL, "mov.pred", constant.bits() != 0 ? "-1" : "0");
            case INT -> Integer.toString((int) constant.bits());
            case LONG -> constant.bits() == Long.MIN_VALUE ? "0x8000000000000000" : Long.toString(constant.bits());
            case FLOAT -> "0f" + HEX.toHexDigits((int) constant.bits());
            case DOUBLE -> "0d" + HEX.toHexDigits(constant.bits());
            case TEXEL -> throw new IllegalArgumentException("a texel is never a constant");
        };
    }

    private String index(Value.Index index) {
        char axis = "xyz".charAt(index.axis());
        String blockNumber = code.compute(Type.INT, "mov.u32", "%ctaid." + axis);
        String blockLength = code.compute(Type.INT, "mov.u32", "%ntid." + axis);
        String thread = code.compute(Type.INT, "mov.u32", "%tid." + axis);
        String origin = field(index.type(), ArgumentBlock.origin(index.axis()));
        if (index.type() == Type.INT) {
            return code.compute(
                    Type.INT,
                    "add.s32",
                    code.compute(Type.INT, "mad.lo.s32", blockNumber, blockLength, origin),
                    thread);
        }
        String first = code.compute(Type.LONG, "mad.wide.u32", blockNumber, blockLength, origin);
        return code.compute(Type.LONG, "add.s64", first, code.compute(Type.LONG, "cvt.u64.u32", thread));
    }
}
