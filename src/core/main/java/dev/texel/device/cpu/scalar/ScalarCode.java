package dev.texel.device.cpu.scalar;

import dev.texel.compiler.ir.PrivateCells;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Statement;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Bytecode;
import dev.texel.device.cpu.code.LocalArrays;
import dev.texel.device.cpu.code.Routine;
import dev.texel.device.cpu.code.RoutineArguments;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.foreign.MemorySegment;

/** A program as a class that runs one index after another, with the JVM's own branches and loops. */
public final class ScalarCode {
    /** HotSpot only ever interprets a method with more bytes of code. */
    static final int HUGE_METHOD = 8000;

    private static final int FIRST_BUDGET = 6400;
    private static final int LEAST_BUDGET = 400;

    private final Row row;
    private final int frameSize;
    private final PrivateCells privateCells;

    /** What the generated class implements. */
    public interface Row {
        void run(
                long[] numbers,
                MemorySegment[] segments,
                LocalArrays localArrays,
                long[] frame,
                int[] privateInts,
                long x,
                int y,
                int z,
                int width);
    }

    private ScalarCode(Row row, int frameSize, PrivateCells privateCells) {
        this.row = row;
        this.frameSize = frameSize;
        this.privateCells = privateCells;
    }

    public static ScalarCode of(Program program, Addressing addressing) {
        GeneratedClass generated = generate(program, addressing);
        return new ScalarCode(
                Bytecode.instantiate(Row.class, generated.bytes),
                generated.outline.frameSize(),
                program.privateCells());
    }

    /** The size of a part is only an estimate until it is written, so smaller parts are tried until all fit. */
    static GeneratedClass generate(Program program, Addressing addressing) {
        for (int budget = FIRST_BUDGET; ; budget /= 2) {
            GeneratedClass generated = new GeneratedClass(program, addressing, new Outlining(program.body(), budget));
            if (budget <= LEAST_BUDGET || generated.longestMethod() <= HUGE_METHOD) {
                return generated;
            }
        }
    }

    /** Returns a routine for one thread. */
    public Routine bind(RoutineArguments arguments) {
        long[] frame = new long[frameSize + privateCells.longs()];
        int[] privateInts = new int[privateCells.ints()];
        return (x, y, z, width, height) -> {
            for (int down = 0; down < height; down++) {
                row.run(
                        arguments.numbers(),
                        arguments.segments(),
                        arguments.localArrays(),
                        frame,
                        privateInts,
                        x,
                        y + down,
                        z,
                        width);
            }
        };
    }

    /** A class that has not been loaded. */
    static final class GeneratedClass {
        private final Outlining outline;
        private final byte[] bytes;

        private GeneratedClass(Program program, Addressing addressing, Outlining outline) {
            this.outline = outline;
            this.bytes = Bytecode.implement(Row.class, type -> {
                for (Statement.Block part :
                        outline.parts().subList(0, outline.parts().size() - 1)) {
                    type.withMethodBody(
                            PartWriter.name(part),
                            PartWriter.PART,
                            ClassFile.ACC_PRIVATE,
                            code -> new PartWriter(code, program, addressing, outline).writePart(part));
                }
                type.withMethodBody(
                        "run",
                        PartWriter.ROW,
                        ClassFile.ACC_PUBLIC,
                        code -> new PartWriter(code, program, addressing, outline)
                                .writeRow(outline.parts().getLast()));
            });
        }

        int longestMethod() {
            return ClassFile.of().parse(bytes).methods().stream()
                    .mapToInt(method -> method.findAttribute(Attributes.code())
                            .orElseThrow()
                            .codeLength())
                    .max()
                    .orElse(0);
        }
    }
}
