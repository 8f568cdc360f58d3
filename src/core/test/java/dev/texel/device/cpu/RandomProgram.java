package dev.texel.device.cpu;

import static dev.texel.compiler.ir.Type.BOOL;
import static dev.texel.compiler.ir.Type.INT;
import static dev.texel.compiler.ir.Type.LONG;

import dev.texel.compiler.Arguments;
import dev.texel.compiler.ir.Builder;
import dev.texel.compiler.ir.Expression;
import dev.texel.compiler.ir.Label;
import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Op;
import dev.texel.compiler.ir.Pick;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Program.MemorySlot;
import dev.texel.compiler.ir.Statement;
import dev.texel.compiler.ir.Type;
import dev.texel.compiler.ir.Value;
import dev.texel.compiler.ir.Variable;
import dev.texel.data.Format;
import dev.texel.data.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;

/** A seeded program with every kind of statement, which ends, has no race and does not fail. */
final class RandomProgram {
    static final int OUTPUT = 0;
    static final int TOTALS = 1;

    private static final int ELEMENT_BYTES = 16;
    private static final int SIDE = 8;

    private final long seed;
    private final Random random;
    private final Builder code = new Builder();
    private final List<Value> visible = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();
    private final Variable digest = code.variable(LONG);
    private final Program program;
    private int remaining;

    RandomProgram(long seed, int steps) {
        this.seed = seed;
        this.random = new Random(seed);
        this.remaining = steps;
        MemorySlot input = new MemorySlot(ELEMENT_BYTES, true, false, true);
        List<MemorySlot> memories = List.of(
                new MemorySlot(ELEMENT_BYTES, true, true, false),
                new MemorySlot(Long.BYTES, true, true, false),
                input,
                input,
                input);
        program = new Program(
                3,
                seed % 2 == 0 ? INT : LONG,
                Operations.NUMBERS,
                memories,
                List.of(),
                List.of(),
                code.nested(this::body));
    }

    Program program() {
        return program;
    }

    /** Returns arguments with memory of their own, and the same contents at each call. */
    Arguments arguments(int width, int height, int depth) {
        Random contents = new Random(seed);
        Arguments arguments = new Arguments(program);
        System.arraycopy(new long[] {width, height, depth}, 0, arguments.extents(), 0, 3);
        for (int slot = 0; slot < Operations.NUMBERS.size(); slot++) {
            List<Value.Constant> edges = Operations.edges(Operations.NUMBERS.get(slot));
            arguments.scalars()[slot] =
                    edges.get(contents.nextInt(edges.size())).bits();
        }
        Memory[] memories = arguments.memories();
        memories[OUTPUT] = new Memory(Format.FLOAT4, width, height, depth, null);
        memories[TOTALS] = new Memory(Format.DOUBLE, SIDE, 1, 1, null);
        for (int slot = 2; slot < memories.length; slot++) {
            memories[slot] = new Memory(Format.FLOAT4, SIDE + width + slot, SIDE + height + slot, SIDE, null);
            byte[] bytes = new byte[(int) memories[slot].bytes()];
            contents.nextBytes(bytes);
            memories[slot].residency().forWriting().copyFrom(MemorySegment.ofArray(bytes));
        }
        return arguments;
    }

    private Value index(int axis) {
        return new Value.Index(axis == 0 && seed % 2 != 0 ? LONG : INT, axis);
    }

    private void body() {
        visible.addAll(List.of(index(0), index(1), index(2)));
        code.add(new Statement.Assign(digest, Value.of(0L)));
        for (Type type : Operations.NUMBERS) {
            visible.add(new Value.Argument(type, Operations.NUMBERS.indexOf(type)));
        }
        for (int i = 0; i < 2 * Operations.TYPES.size(); i++) {
            variables.add(code.variable(Operations.TYPES.get(i / 2)));
            assign(variables.getLast());
        }
        while (remaining > 0) {
            step(0);
        }
        variables.forEach(variable -> absorb(code.read(variable)));
        store(new Location(Pick.of(OUTPUT), index(0), index(1), index(2), Value.of(1), Long.BYTES), code.read(digest));
    }

    private void step(int depth) {
        remaining--;
        switch (random.nextInt(depth < 4 ? 24 : 19)) {
            case 0, 1 -> assign(oneOf(variables));
            case 2, 3 -> visible.add(code.read(oneOf(variables)));
            case 4 -> load(random.nextBoolean() ? anywhere() : nearby());
            case 5 -> accessOwn();
            case 6 -> absorb(visible.getLast());
            case 7 -> lookUpOrAdd();
            case 19, 20 -> code.add(new Statement.If(value(BOOL), nested(depth, () -> {}, random.nextBoolean())));
            case 21, 22 -> block(depth);
            case 23 -> loop(depth);
            default -> visible.add(oneOf(Operations.ALL).apply(code, this::value));
        }
    }

    /** Loads the next part of the element too where there is one, since vector code joins such loads. */
    private void load(Location at) {
        visible.add(code.let(new Expression.Load(at)));
        if (at.part() instanceof Value.Constant part && (part.bits() + 1) * at.bytes() < ELEMENT_BYTES) {
            Value next = Value.of((int) part.bits() + 1);
            absorb(code.let(new Expression.Load(new Location(at.memory(), at.x(), at.y(), at.z(), next, at.bytes()))));
        }
    }

    private void lookUpOrAdd() {
        Type type = oneOf(Operations.TYPES);
        if (random.nextBoolean()) {
            visible.add(code.let(
                    new Expression.Lookup(below(4), List.of(value(type), value(type), value(type), value(type)))));
        } else {
            Location total =
                    new Location(Pick.of(TOTALS), below(SIDE), Value.of(0), Value.of(0), Value.of(0), Long.BYTES);
            code.add(new Statement.AtomicAdd(total, value(LONG)));
        }
    }

    private void block(int depth) {
        Label label = code.label();
        labels.add(label);
        code.add(new Statement.Block(label, nested(depth, () -> {}, random.nextInt(8) == 0)));
        labels.removeLast();
    }

    /** Every trip counts down first, so any jump may repeat the loop. */
    private void loop(int depth) {
        Variable trips = code.variable(INT);
        code.add(new Statement.Assign(trips, below(4)));
        Label exit = code.label();
        Label again = code.label();
        labels.addAll(List.of(exit, again));
        List<Statement> body = nested(
                depth,
                () -> {
                    Value left = code.read(trips);
                    visible.add(left);
                    code.add(new Statement.If(
                            code.apply(Op.LESS, left, Value.of(0)), List.of(new Statement.Jump(exit))));
                    code.add(new Statement.Assign(trips, code.apply(Op.SUBTRACT, left, Value.of(1))));
                },
                false);
        if (random.nextInt(4) > 0) {
            body.add(new Statement.Jump(again));
        }
        code.add(new Statement.Block(exit, List.of(new Statement.Loop(again, body))));
        labels.subList(labels.size() - 2, labels.size()).clear();
    }

    private List<Statement> nested(int depth, Runnable first, boolean jumps) {
        int known = visible.size();
        List<Statement> body = code.nested(() -> {
            first.run();
            for (int steps = random.nextInt(random.nextInt(30) == 0 ? 600 : 12); steps > 0 && remaining > 0; steps--) {
                step(depth + 1);
            }
            absorb(visible.getLast());
            if (jumps && !labels.isEmpty()) {
                code.add(new Statement.Jump(oneOf(labels)));
            }
        });
        visible.subList(known, visible.size()).clear();
        return body;
    }

    private void accessOwn() {
        Location own = part(bytes -> below(Long.BYTES / bytes), Pick.of(OUTPUT), index(0), index(1), index(2));
        if (random.nextBoolean()) {
            store(own, value(own.type()));
        } else {
            visible.add(code.let(new Expression.Load(own)));
        }
    }

    private Location anywhere() {
        Pick memory = random.nextInt(4) == 0 ? new Pick(List.of(4, 2), below(2)) : Pick.of(3);
        return part(bytes -> below(ELEMENT_BYTES / bytes), memory, below(SIDE), below(SIDE), below(SIDE));
    }

    private Location nearby() {
        Value x = code.apply(Op.ADD, index(0), new Value.Constant(index(0).type(), random.nextInt(SIDE)));
        return part(bytes -> Value.of(random.nextInt(ELEMENT_BYTES / bytes)), Pick.of(2), x, index(1), Value.of(1));
    }

    private Location part(IntFunction<Value> part, Pick memory, Value x, Value y, Value z) {
        int bytes = 1 << random.nextInt(4);
        return new Location(memory, x, y, z, part.apply(bytes), bytes);
    }

    private void store(Location at, Value value) {
        code.add(new Statement.Store(at, List.of(value)));
    }

    private void assign(Variable variable) {
        code.add(new Statement.Assign(variable, value(variable.type())));
    }

    private void absorb(Value value) {
        Value mixed = code.apply(Op.MULTIPLY, code.read(digest), Value.of(31L));
        code.add(new Statement.Assign(digest, code.apply(Op.ADD, mixed, Operations.bits(code, value))));
    }

    private Value below(int powerOfTwo) {
        return code.apply(Op.AND, value(INT), Value.of(powerOfTwo - 1));
    }

    /** Favours recent values, so that chains grow, and makes one of another type where there is none. */
    private Value value(Type type) {
        if (random.nextInt(10) == 0) {
            return oneOf(Operations.edges(type));
        }
        int start = random.nextInt(4) == 0 ? random.nextInt(visible.size()) : visible.size() - 1 - random.nextInt(5);
        for (int i = start; i >= Math.max(0, start - 4); i--) {
            if (visible.get(i).type() == type) {
                return visible.get(i);
            }
        }
        Value bits = Operations.bits(code, visible.get(start));
        return type.isFloating() && random.nextBoolean()
                ? code.convert(bits, type)
                : Operations.fromBits(code, bits, type);
    }

    private <T> T oneOf(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
