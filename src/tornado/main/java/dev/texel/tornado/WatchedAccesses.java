package dev.texel.tornado;

import dev.texel.compiler.bytecode.BasicBlock;
import dev.texel.compiler.bytecode.ClassFiles;
import dev.texel.device.guest.RaceCheck;
import dev.texel.device.guest.RaceCheck.Access;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Instruction;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * Has a copy of a method tell a {@link RaceCheck} of its accesses to arrays, and of the iterations of its parallel
 * loops. A subclass of {@link TornadoMemorySegment} would be simpler, but TornadoVM cannot compile once one is loaded.
 */
final class WatchedAccesses implements MethodCopy.Insertion {

    private static final Map<Class<?>, Integer> SIZES = Map.of(
            byte.class, 1, short.class, 2, char.class, 2, int.class, 4, float.class, 4, long.class, 8, double.class, 8);

    private static final MethodHandle SEGMENT = find(
            WatchedAccesses.class, "note", Access.class, int.class, TornadoMemorySegment.class, int.class, int.class);
    private static final MethodHandle ELEMENT =
            find(RaceCheck.class, "accessElement", Object.class, int.class, Access.class);
    private static final MethodHandle ENTER = find(RaceCheck.class, "enterLoop", Object.class, int.class);
    private static final MethodHandle LEAVE = find(RaceCheck.class, "leaveLoop", Object.class);

    private final List<Loop> loops;

    private record Loop(BasicBlock header, int counterSlot) {}

    WatchedAccesses(Executable method) {
        loops = new ClassFiles()
                .code(method).stream()
                        .flatMap(code -> code.parallelLoops().stream()
                                .map(header -> new Loop(
                                        header, code.parallelCounter(header).orElseThrow())))
                        .toList();
    }

    @Override
    public void before(Instruction instruction, int offset, CodeBuilder body, Consumer<MethodHandle> call) {
        for (Loop loop : loops) {
            BasicBlock header = loop.header();
            if (startsAt(header, offset)) {
                call.accept(LEAVE.bindTo(header));
            } else if (header.successors().stream()
                    .anyMatch(it -> header.loop().contains(it) && startsAt(it, offset))) {
                body.iload(loop.counterSlot());
                call.accept(ENTER.bindTo(header));
            }
        }
        if (instruction instanceof ArrayLoadInstruction) {
            body.dup2();
            call.accept(MethodHandles.insertArguments(ELEMENT, 2, Access.READ));
        } else if (instruction instanceof ArrayStoreInstruction store) {
            // Either sequence copies the array and the index from under the value.
            if (store.typeKind().slotSize() == 1) {
                body.dup_x2().pop().dup2_x1();
            } else {
                body.dup2_x2().pop2().dup2_x2();
            }
            call.accept(MethodHandles.insertArguments(ELEMENT, 2, Access.WRITE));
        }
    }

    private static boolean startsAt(BasicBlock block, int offset) {
        return block.instructions().getFirst().offset() == offset;
    }

    /** Tells whether a method is one of those through which all of TornadoVM's arrays read and write. */
    static boolean isAccessor(Executable method) {
        return method.getDeclaringClass() == TornadoMemorySegment.class
                && method.getName().endsWith("AtIndex");
    }

    /** Returns an accessor that first notes its access. It takes the segment, an index, any value, and the header. */
    static MethodHandle watching(Executable accessor, MethodHandle original) {
        Class<?> result = ((Method) accessor).getReturnType();
        Class<?> number = result == void.class ? accessor.getParameterTypes()[1] : result;
        MethodHandle note = MethodHandles.insertArguments(
                SEGMENT, 0, result == void.class ? Access.WRITE : Access.READ, SIZES.get(number));
        return MethodHandles.foldArguments(
                original, result == void.class ? MethodHandles.dropArguments(note, 2, number) : note);
    }

    static void note(Access access, int bytes, TornadoMemorySegment segment, int index, int header) {
        note(access, bytes, segment.getSegment(), (long) header + index);
    }

    static void note(Access access, int bytes, MemorySegment numbers, long index) {
        RaceCheck.access(numbers.address() + index * bytes, bytes, access);
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return MethodHandles.lookup().findStatic(owner, name, MethodType.methodType(void.class, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name + " is missing", e);
        }
    }
}
