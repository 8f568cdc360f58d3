package dev.texel.compiler.ptx;

import static dev.texel.compiler.ptx.PtxBuilder.at;
import static dev.texel.compiler.ptx.PtxBuilder.vector;

import dev.texel.compiler.ir.Displaced;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ptx.ArgumentBlock.MemoryField;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints loads and stores.
 *
 * @param widestStore the most bytes that one instruction may store or load, for the alignment that the memory has
 */
record PtxAccesses(
        PtxBuilder code, PtxOperands operands, Program program, int widestStore, Map<Pick, AddressOrder> orders) {
    static final String LOCAL_MEMORY = "group_memory";

    private static final int MOST_STEPS = 1 << 16;

    private record ElementKey(Pick memory, Value x, Value y, Value z) {}

    private record LocalKey(Value index, int bytes) {}

    private record Pointer(String base, long offset) {
        String plus(long bytes) {
            return at(base, offset + bytes);
        }
    }

    String load(Location at) {
        int elementBytes = program.elementBytes(at);
        boolean severalWords = at.bytes() >= Integer.BYTES && elementBytes > at.bytes() && elementBytes <= widestStore;
        if (severalWords && program.isConstant(at) && at.part() instanceof Value.Constant part) {
            return words(at, elementBytes / at.bytes()).get((int) part.bits());
        }
        return code.compute(
                at.type(),
                "ld" + space(at) + (program.isConstant(at) ? ".nc" : "") + unsigned(at.bytes()),
                address(at).plus(0));
    }

    /** Loads a whole element at once, for all the loads of its words that follow. */
    private List<String> words(Location at, int count) {
        Location first = new Location(at.memory(), at.x(), at.y(), at.z(), Value.of(0), at.bytes());
        String registers = operands.once(first, () -> {
            List<String> words =
                    Stream.generate(() -> code.register(at.type())).limit(count).toList();
            code.emit(
                    "ld.global.nc.v" + count + unsigned(at.bytes()),
                    vector(words),
                    address(first).plus(0));
            return String.join(" ", words);
        });
        return List.of(registers.split(" ", -1));
    }

    void add(String guard, Statement.AtomicAdd add) {
        Location at = add.location();
        code.emit(
                guard + "red" + space(at) + ".add" + unsigned(at.bytes()),
                address(at).plus(0),
                operands.register(add.value()));
    }

    void store(String guard, Statement.Store store) {
        Location at = store.location();
        Pointer address = address(at);
        int bytes = at.bytes();
        List<String> parts = store.values().stream().map(operands::register).toList();
        while (bytes < Math.min(Integer.BYTES, widestStore) && parts.size() > 1) {
            parts = paired(parts, bytes);
            bytes *= 2;
        }
        int together = Math.clamp(widestStore / bytes, 1, parts.size());
        String shape = together > 1 ? ".v" + together : "";
        for (int first = 0; first < parts.size(); first += together) {
            List<String> some = parts.subList(first, first + together);
            String source = together > 1 ? vector(some) : some.getFirst();
            code.emit(guard + "st" + space(at) + shape + unsigned(bytes), address.plus((long) first * bytes), source);
            if (operands.block().surfaces().contains(at.memory().first())) {
                storeToSurface(guard, at, first * bytes, shape + ".b" + bytes * Byte.SIZE, vector(some));
            }
        }
    }

    /** Repeats a store on the slot's surface, if the launch gives it one. */
    private void storeToSurface(String guard, Location at, int offset, String type, String source) {
        String x = operands.register(at.x());
        String column = at.x().type().isWide() ? code.compute(Type.INT, "cvt.u32.u64", x) : x;
        String within = code.compute(Type.INT, "mad.lo.s32", operands.of(at.part()), "" + at.bytes(), "" + offset);
        String alongRow = code.compute(Type.INT, "mad.lo.s32", column, "" + program.elementBytes(at), within);
        for (Surface kind : Surface.values()) {
            String handle = operands.field(
                    Type.LONG, operands.block().surface(at.memory().first(), kind));
            String wanted = code.compute(Type.BOOL, "mov.pred", "0");
            code.emit(guard + "setp.ne.u64", wanted, handle, "0");
            String place = vector(kind.coordinates(alongRow, operands.register(at.y()), operands.register(at.z())));
            code.emit(
                    "@" + wanted + " sust.b." + kind.geometry + type + ".zero",
                    "[" + handle + ", " + place + "]",
                    source);
        }
    }

    /**
     * Packs each two neighbouring parts into one register. Each hex digit of {@code prmt}'s selector picks a byte: 0 to
     * 3 from the first operand, and 4 to 7 from the second.
     */
    private List<String> paired(List<String> parts, int bytes) {
        String selector = bytes == 1 ? "0x0040" : "0x5410";
        return IntStream.range(0, parts.size() / 2)
                .mapToObj(i -> code.compute(Type.INT, "prmt.b32", parts.get(2 * i), parts.get(2 * i + 1), selector))
                .toList();
    }

    private static String space(Location at) {
        return at.isLocal() ? ".shared" : at.isPrivate() ? ".local" : ".global";
    }

    /**
     * Returns an index as some steps on from another, whose address its neighbours can share. That one may be negative,
     * but the sum is in range, so it has not overflowed.
     */
    private static Displaced stepped(Value index) {
        Displaced split = Displaced.of(index);
        return split.distance() > 0 && split.distance() <= MOST_STEPS ? split : new Displaced(index, 0);
    }

    private Pointer address(Location at) {
        if (at.isLocal()) {
            Displaced step = stepped(at.x());
            String base = operands.once(new LocalKey(step.base(), at.bytes()), () -> local(step.base(), at.bytes()));
            return new Pointer(base, step.distance() * at.bytes());
        }
        if (at.isPrivate()) {
            String start = code.privateMemory(at.type(), program.privateCells().of(at.type()));
            return new Pointer(advanced(code.compute(Type.LONG, "mov.u64", start), at.x(), at.bytes()), 0);
        }
        Displaced x = stepped(at.x());
        ElementKey element = new ElementKey(at.memory(), x.base(), at.y(), at.z());
        String base = operands.once(element, () -> address(element));
        long offset = x.distance() * program.elementBytes(at);
        return at.part() instanceof Value.Constant part
                ? new Pointer(base, offset + part.bits() * at.bytes())
                : new Pointer(advanced(base, at.part(), at.bytes()), offset);
    }

    private String local(Value index, int bytes) {
        String start = code.compute(Type.INT, "mov.u32", LOCAL_MEMORY);
        return code.compute(Type.INT, "mad.lo.s32", operands.register(index), Integer.toString(bytes), start);
    }

    private String address(ElementKey element) {
        Pick memory = element.memory();
        Displaced down = stepped(element.y());
        String above = operands.known(new ElementKey(memory, element.x(), down.base(), element.z()));
        if (above != null) {
            return advanced(above, Value.of((int) down.distance()), memory, MemoryField.ROW_PITCH);
        }
        Displaced back = stepped(element.z());
        String before = operands.known(new ElementKey(memory, element.x(), element.y(), back.base()));
        if (before != null) {
            return advanced(before, Value.of((int) back.distance()), memory, MemoryField.SLICE_PITCH);
        }
        Value zero = Value.of(0);
        return switch (orders.getOrDefault(memory, AddressOrder.X_LAST)) {
            case X_LAST -> advanced(line(memory, zero, element.y(), element.z()), element.x(), memory);
            case Y_LAST ->
                advanced(line(memory, element.x(), zero, element.z()), element.y(), memory, MemoryField.ROW_PITCH);
            case Z_LAST ->
                advanced(line(memory, element.x(), element.y(), zero), element.z(), memory, MemoryField.SLICE_PITCH);
        };
    }

    /** Returns the address at which a line of elements along one axis starts. */
    private String line(Pick memory, Value x, Value y, Value z) {
        return operands.once(new ElementKey(memory, x, y, z), () -> {
            String slice = advanced(field(memory, MemoryField.ADDRESS), z, memory, MemoryField.SLICE_PITCH);
            return advanced(advanced(slice, y, memory, MemoryField.ROW_PITCH), x, memory);
        });
    }

    private String advanced(String address, Value x, Pick memory) {
        return advanced(address, x, program.memories().get(memory.first()).elementBytes());
    }

    private String advanced(String address, Value count, int bytes) {
        String instruction = count.type() == Type.LONG ? "mad.lo.s64" : "mad.wide.s32";
        return isZero(count)
                ? address
                : code.compute(Type.LONG, instruction, operands.register(count), Integer.toString(bytes), address);
    }

    private String advanced(String address, Value count, Pick memory, MemoryField pitch) {
        if (isZero(count)) {
            return address;
        }
        String wide = code.compute(Type.LONG, "cvt.u64.u32", operands.register(count));
        return code.compute(Type.LONG, "mad.lo.s64", wide, field(memory, pitch), address);
    }

    private String field(Pick memory, MemoryField field) {
        return new PtxChoices(code, operands)
                .field(Type.LONG, memory, slot -> operands.block().memory(slot, field));
    }

    private static boolean isZero(Value value) {
        return value instanceof Value.Constant constant && constant.bits() == 0;
    }

    private static String unsigned(int bytes) {
        return ".u" + bytes * Byte.SIZE;
    }
}
