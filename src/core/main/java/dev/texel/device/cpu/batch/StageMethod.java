package dev.texel.device.cpu.batch;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.texel.compiler.ir.Location;
import dev.texel.compiler.ir.Program;
import dev.texel.compiler.ir.Value;
import dev.texel.device.cpu.code.Access;
import dev.texel.device.cpu.code.Addressing;
import dev.texel.device.cpu.code.Bytecode;
import dev.texel.device.cpu.code.LocalArrays;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.MethodTypeDesc;
import java.util.function.Consumer;

/** The method of a {@link Batch.Stage}, while it is written. */
final class StageMethod {
    static final int WIDTH = 8;

    private static final int INTS = 4;
    private static final int LONGS = 5;
    private static final int FIRST = 6;
    private static final int COUNT = 7;
    private static final MethodTypeDesc TYPE = MethodTypeDesc.of(
            CD_void,
            CD_long.arrayType(),
            Access.SEGMENT.arrayType(),
            LocalArrays.TYPE,
            CD_int.arrayType(),
            CD_long.arrayType(),
            CD_int,
            CD_int,
            CD_int);

    final CodeBuilder code;
    final BatchLayout layout;
    private final int lane;

    private StageMethod(CodeBuilder code, BatchLayout layout) {
        this.code = code;
        this.layout = layout;
        this.lane = code.allocateLocal(TypeKind.INT);
    }

    /** Each stage is a class of its own: the JIT would inline the methods of one class into each other. */
    static Batch.Stage compile(
            Plan.Stage stage, Program program, Addressing addressing, BatchLayout layout, VectorApi vectors) {
        byte[] bytes = Bytecode.implement(
                Batch.Stage.class,
                type -> type.withMethodBody("run", TYPE, ClassFile.ACC_PUBLIC, code -> {
                    StageMethod method = new StageMethod(code, layout);
                    var end = code.newLabel();
                    code.iload(COUNT).ifeq(end);
                    switch (stage.kind()) {
                        case ONCE -> new LaneWriter(method, program, addressing).writeOnce(stage);
                        case VECTOR -> new VectorWriter(method, vectors, stage).write();
                        case LANES -> new LaneWriter(method, program, addressing).writeLanes(stage);
                        case ROWS -> new LaneWriter(method, program, addressing).writeRows(stage);
                    }
                    code.labelBinding(end).return_();
                }));
        return Bytecode.instantiate(Batch.Stage.class, bytes);
    }

    /**
     * Writes a loop over the lanes, with a step that some code pushes. The test comes first because the JIT copies a
     * loop's first block: if that were the whole body, it would use up its inlining budget and then box vectors.
     */
    void loop(Runnable step, Runnable body) {
        int end = code.allocateLocal(TypeKind.INT);
        code.iload(FIRST).dup().istore(lane).iload(COUNT).iadd().istore(end);
        var next = code.newBoundLabel();
        var done = code.newLabel();
        code.iload(lane).iload(end).if_icmpge(done);
        body.run();
        code.iload(lane);
        step.run();
        code.iadd().istore(lane).goto_(next).labelBinding(done);
    }

    /** Pushes a column's array, and the position in it of the current lane. */
    void pushPosition(BatchLayout.Placement column) {
        code.aload(column.type().isWide() ? LONGS : INTS)
                .iload(lane)
                .loadConstant(Batch.start(column))
                .iadd();
    }

    /** Does the same for a cell of private memory, given the way to push its number. */
    void pushPosition(Location cell, Consumer<Value> push) {
        pushPosition(layout.firstPrivate(cell.type()));
        push.accept(cell.x());
        code.loadConstant(Batch.PITCH).imul().iadd();
    }
}
