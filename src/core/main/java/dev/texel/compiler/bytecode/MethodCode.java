package dev.texel.compiler.bytecode;

import dev.texel.compiler.bytecode.BasicBlock.Located;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeAnnotation;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method's bytecode as a graph of basic blocks. */
public final class MethodCode {
    private final Executable method;
    private final @Nullable String sourceFile;
    private final CodeAttribute code;
    private final NavigableMap<Integer, BasicBlock> blocks = new TreeMap<>();

    /** The code of a {@code catch}, or the copy of a {@code finally} that runs after an exception. */
    public record Handler(Located start, boolean isFinally) {}

    private MethodCode(Executable method, @Nullable String sourceFile, CodeAttribute code) {
        this.method = method;
        this.sourceFile = sourceFile;
        this.code = code;
        splitIntoBlocks(instructions());
        List<BasicBlock> all = List.copyOf(blocks.values());
        ThrowingBlocks.mark(all);
        Locals.markLive(all);
        Structurizer.structure(entry());
    }

    static Optional<MethodCode> in(ClassModel owner, Executable method) {
        String signature = Members.signature(method);
        String file = owner.findAttribute(Attributes.sourceFile())
                .map(source -> source.sourceFile().stringValue())
                .orElse(null);
        return owner.methods().stream()
                .filter(m -> signature.equals(
                        m.methodName().stringValue() + m.methodType().stringValue()))
                .findFirst()
                .flatMap(m -> m.findAttribute(Attributes.code()))
                .map(code -> new MethodCode(method, file, code));
    }

    public Executable method() {
        return method;
    }

    public BasicBlock entry() {
        return blockAt(0);
    }

    public int maxLocals() {
        return code.maxLocals();
    }

    /** Returns the line of a stack trace that points at an instruction. */
    public StackTraceElement element(Located at) {
        String name = Members.signature(method).replaceFirst("\\(.*", "");
        return new StackTraceElement(method.getDeclaringClass().getName(), name, sourceFile, at.line());
    }

    /**
     * Returns an exception handler that does not throw again, if there is one. No device can run such a
     * handler. One that does throw again changes no result, and is ignored.
     */
    public Optional<Handler> recovery() {
        for (ExceptionCatch handler : code.exceptionHandlers()) {
            BasicBlock block = blockAt(code.labelToBci(handler.handler()));
            if (block.certainThrow == null) {
                return Optional.of(new Handler(
                        block.instructions.getFirst(), handler.catchType().isEmpty()));
            }
        }
        return Optional.empty();
    }

    /** Returns the slot of a loop's counter, if the counter has an annotation whose simple name is {@code Parallel}. */
    public OptionalInt parallelCounter(BasicBlock header) {
        var visible =
                code.findAttribute(Attributes.runtimeVisibleTypeAnnotations()).map(a -> a.annotations());
        var invisible =
                code.findAttribute(Attributes.runtimeInvisibleTypeAnnotations()).map(a -> a.annotations());
        return Stream.concat(visible.stream(), invisible.stream())
                .flatMap(List::stream)
                .filter(use -> use.annotation().className().stringValue().matches("(L|.*[/$])Parallel;"))
                .flatMap(use -> use.targetInfo() instanceof TypeAnnotation.LocalVarTarget local
                        ? local.table().stream()
                        : Stream.empty())
                .filter(range -> covers(code.labelToBci(range.startLabel()), code.labelToBci(range.endLabel()), header))
                .mapToInt(TypeAnnotation.LocalVarTargetInfo::index)
                .filter(Locals.assignedIn(header.loop)::get)
                .findFirst();
    }

    /** Returns the headers of the loops that have a {@link #parallelCounter}. */
    public List<BasicBlock> parallelLoops() {
        return blocks.values().stream()
                .filter(block -> !block.loop.isEmpty() && parallelCounter(block).isPresent())
                .toList();
    }

    /** Returns the name that a local has in a block, if the class was compiled with such names. */
    public Optional<String> localName(int slot, BasicBlock block) {
        return code.findAttribute(Attributes.localVariableTable()).stream()
                .flatMap(table -> table.localVariables().stream())
                .filter(local ->
                        local.slot() == slot && covers(local.startPc(), local.startPc() + local.length(), block))
                .map(local -> local.name().stringValue())
                .findFirst();
    }

    /** Returns the cases of a switch, in the order of its block's successors, and none for any other instruction. */
    public static List<SwitchCase> cases(Instruction instruction) {
        return switch (instruction) {
            case TableSwitchInstruction table -> table.cases();
            case LookupSwitchInstruction lookup -> lookup.cases();
            default -> List.of();
        };
    }

    private static boolean covers(int start, int end, BasicBlock block) {
        int offset = block.instructions.getFirst().offset();
        return start <= offset && offset < end;
    }

    private List<Located> instructions() {
        List<Located> all = new ArrayList<>();
        int offset = 0;
        int line = -1;
        for (CodeElement element : code) {
            if (element instanceof LineNumber number) {
                line = number.line();
            } else if (element instanceof Instruction instruction) {
                all.add(new Located(instruction, offset, line));
                offset += instruction.sizeInBytes();
            }
        }
        return all;
    }

    private void splitIntoBlocks(List<Located> instructions) {
        blocks.put(0, new BasicBlock());
        code.exceptionHandlers().forEach(handler -> startBlock(code.labelToBci(handler.handler())));
        for (Located at : instructions) {
            List<Label> targets = targets(at.instruction());
            targets.forEach(target -> startBlock(code.labelToBci(target)));
            if ((!targets.isEmpty() || !fallsThrough(at.instruction())) && end(at) < code.codeLength()) {
                startBlock(end(at));
            }
        }
        instructions.forEach(at -> blockAt(at.offset()).instructions.add(at));
        for (BasicBlock block : blocks.values()) {
            targets(block.last().instruction()).forEach(to -> block.successors.add(blockAt(code.labelToBci(to))));
            if (fallsThrough(block.last().instruction())) {
                block.successors.add(blockAt(end(block.last())));
            }
        }
    }

    private void startBlock(int offset) {
        blocks.putIfAbsent(offset, new BasicBlock());
    }

    private BasicBlock blockAt(int offset) {
        return Objects.requireNonNull(blocks.floorEntry(offset)).getValue();
    }

    private static int end(Located at) {
        return at.offset() + at.instruction().sizeInBytes();
    }

    private static List<Label> targets(Instruction instruction) {
        Stream<Label> last = switch (instruction) {
            case BranchInstruction branch -> Stream.of(branch.target());
            case TableSwitchInstruction table -> Stream.of(table.defaultTarget());
            case LookupSwitchInstruction lookup -> Stream.of(lookup.defaultTarget());
            default -> Stream.empty();
        };
        return Stream.concat(cases(instruction).stream().map(SwitchCase::target), last)
                .toList();
    }

    /** Tells whether the next instruction can run after this one. */
    private static boolean fallsThrough(Instruction instruction) {
        return switch (instruction) {
            case BranchInstruction branch -> branch.opcode() != Opcode.GOTO && branch.opcode() != Opcode.GOTO_W;
            case TableSwitchInstruction _, LookupSwitchInstruction _, ReturnInstruction _, ThrowInstruction _ -> false;
            default -> true;
        };
    }
}
